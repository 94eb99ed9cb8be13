import { interleave, percentile, timed } from '../frame/measure';
import { atMost, duration } from '../frame/report';
import { CALLS, ROLES } from './calls';
import type { Site } from './site';

/** A row for each call and role: its p95 on the small and on the large metastore. */
export async function scalingRows(small: Site, large: Site, rounds: number): Promise<string[][]> {
  const rows: string[][] = [];
  for (const [name, call] of Object.entries(CALLS)) {
    for (const [role, turnOf] of Object.entries(ROLES)) {
      const on = (site: Site) => (round: number) => timed(() => call(turnOf(site, round)));
      const times = await interleave({ small: on(small), large: on(large) }, { rounds, warmUp: Math.ceil(rounds / 5) });
      const [inSmall, inLarge] = [percentile(times.small, 0.95), percentile(times.large, 0.95)];
      rows.push([name, role, duration(inSmall), duration(inLarge), ...atMost(inLarge / inSmall, 2)]);
    }
  }
  return rows;
}
