import { setUpIfNew } from '@/lib/auth/set-up';
import { operatorOf } from '@/lib/server/operator';
import { executeSql } from '@/lib/sql/execute';
import type { Dialect } from '@/lib/store/db';
import { Store } from '@/lib/store/store';
import { interleave, median, timed } from '../frame/measure';
import { duration, times } from '../frame/report';
import { DATABASES, onEachDatabase, type Run } from '../frame/section';
import { KNOWN } from '../metastore/generate';
import { emptyInstallation } from '../metastore/install';
import { serve, type Served } from '../product/site';
import { repeatNewest } from './long-log';
import { longLog, SHAPES } from './odd-shapes';
import type { Call, Shape } from './shape';

const ROUNDS = 5;
const SMOKE_SIZE = 4;

type ShapedSite = Served & { sizeOf: (shape: Shape) => number };

async function build(store: Store, list: readonly Shape[], sizeOf: ShapedSite['sizeOf']): Promise<void> {
  await setUpIfNew(store, KNOWN.admin);
  const admin = await operatorOf(store);
  for (const sql of [
    `CREATE USER \`${KNOWN.narrowUser}\`; CREATE USER \`${KNOWN.user}\``,
    ...list.map((shape) => shape.script(sizeOf(shape)).join(';')),
    `GRANT SELECT ON TABLE logged.default.t0 TO \`${KNOWN.user}\``,
    `REVOKE SELECT ON TABLE logged.default.t0 FROM \`${KNOWN.user}\``,
  ])
    await executeSql(admin, { sql });
  await repeatNewest(store, 2, sizeOf(longLog) / 2);
}

/** One installation that holds all of these shapes. */
async function openShapes(dialect: Dialect, list: readonly Shape[], sizeOf: ShapedSite['sizeOf']): Promise<ShapedSite> {
  const installation = await emptyInstallation(dialect);
  // A store of its own, which would otherwise have to follow the whole log.
  const store = await Store.open(installation.location);
  await build(store, list, sizeOf).finally(() => store.close());
  return serve(installation, () => Promise.resolve({ sizeOf }));
}

async function rowsOf(run: Run, shape: Shape, small: ShapedSite, large: ShapedSite): Promise<string[][]> {
  const [few, many] = [small.sizeOf(shape), large.sizeOf(shape)];
  const rows: string[][] = [];
  for (const [name, call] of Object.entries(shape.calls)) {
    // Starting a process for each shape would take longer than all the rest.
    if (run.isSmokeTest && call.through === 'Command line' && shape !== longLog) continue;
    const { first, inLarge, inSmall } = await measure(call, shape, small, large);
    const label = rows.length === 0 ? `${few.toLocaleString('en')} and ${many.toLocaleString('en')} ${shape.unit}` : '';
    const figures = [inSmall, inLarge, first].map(duration);
    rows.push([label, name, call.through, ...figures, times(inLarge / inSmall), times(call.grows ? many / few : 1)]);
  }
  return rows;
}

async function measure(
  call: Call,
  shape: Shape,
  small: ShapedSite,
  large: ShapedSite,
): Promise<Record<'first' | 'inLarge' | 'inSmall', number>> {
  const on = (site: ShapedSite) => (): Promise<number> => timed(() => call.make(site, site.sizeOf(shape)));
  const first = await on(large)();
  const firstOnSmall = small === large ? first : await on(small)();
  // Each run of a command is a first.
  if (small === large || call.through === 'Command line') return { first, inLarge: first, inSmall: firstOnSmall };
  const rounds = await interleave(
    { small: on(small), large: on(large) },
    { rounds: first > 1000 ? 1 : ROUNDS, warmUp: 0 },
  );
  return { first, inLarge: median(rounds.large), inSmall: median(rounds.small) };
}

/** Shapes unlike the seeded metastores', through each interface. */
export const shapes = onEachDatabase(async (run, dialect) => {
  const isFirst = dialect === run.dialects[0];
  if (run.isSmokeTest && !isFirst) return;
  // The others are answered from memory, whichever the database.
  const list = isFirst ? SHAPES : [longLog];
  const sites: ShapedSite[] = [];
  try {
    for (const side of run.isSmokeTest ? [null] : ([0, 1] as const))
      sites.push(await openShapes(dialect, list, ({ sizes }) => (side === null ? SMOKE_SIZE : sizes[side])));
    const [small, large = small] = sites as [ShapedSite, ShapedSite?];
    const rows: string[][] = [];
    for (const shape of list)
      await run.attempt(shape.unit, async () => rows.push(...(await rowsOf(run, shape, small, large))));
    run.print({
      title: `Other shapes, small and large, on ${DATABASES[dialect]}`,
      columns: ['Shape', 'Call', 'Through', 'Small', 'Large', 'Large, the first time', 'Ratio', 'Its job grows'],
      rows,
    });
  } finally {
    for (const site of sites) await site.close();
  }
});
