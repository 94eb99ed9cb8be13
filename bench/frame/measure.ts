/** The value below which this share of the values lies. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** In milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export interface Rounds {
  rounds: number;
  /** Rounds before those, whose figures are dropped. */
  warmUp?: number;
}

/**
 * Each contender's figure in every round. They take turns, and the first of one round is the last of the next, so that
 * a slow spell of the machine falls on all alike.
 */
export async function interleave<Name extends string>(
  contenders: Record<Name, (round: number) => number | Promise<number>>,
  { rounds, warmUp = 1 }: Rounds,
): Promise<Record<Name, number[]>> {
  const names = Object.keys(contenders) as Name[];
  const figures = Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Name, number[]>;
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const name of names) {
      const figure = await contenders[name](round);
      if (round >= warmUp) figures[name].push(figure);
    }
    names.push(names.shift() as Name);
  }
  return figures;
}

/** The median of each contender's milliseconds over interleaved rounds. */
export async function medianTimes<Name extends string>(
  contenders: Record<Name, (round: number) => unknown>,
  rounds: Rounds,
): Promise<Record<Name, number>> {
  const times = await interleave(
    mapValues(contenders, (work) => (round: number) => timed(() => work(round))),
    rounds,
  );
  return mapValues(times, median);
}

export function mapValues<Name extends string, From, To>(
  record: Record<Name, From>,
  map: (value: From) => To,
): Record<Name, To> {
  return Object.fromEntries(Object.entries<From>(record).map(([name, value]) => [name, map(value)])) as Record<
    Name,
    To
  >;
}
