import autocannon from 'autocannon';
import { interleave, median } from '../frame/measure';
import { atLeast, figure } from '../frame/report';
import { checkOf, ROLES } from './calls';
import type { Site } from './site';

const CONNECTIONS = 10;
const DISTINCT_CHECKS = 200;

export async function throughputRow(site: Site, calls: number, rounds: number): Promise<string[]> {
  const checks = Array.from({ length: DISTINCT_CHECKS }, (_, round) => checkOf(ROLES.admin(site, round)));
  const perSecond = (paths: string[]) => async (): Promise<number> => {
    let [answered, start, end] = [0, 0, 0];
    const onResponse = (): void => {
      end = performance.now();
      if (answered++ === 0) start = end;
    };
    const { non2xx, errors } = await autocannon({
      url: site.server.url,
      connections: CONNECTIONS,
      amount: calls,
      sampleInt: 50,
      headers: { authorization: site.admin.credentials.authorization },
      requests: paths.map((path) => ({ path, onResponse })),
    });
    if (non2xx + errors > 0) throw new Error(`${non2xx + errors} calls like ${paths[0]} failed.`);
    return ((answered - 1) * 1000) / (end - start);
  };
  const rates = await interleave(
    {
      health: perSecond(['/healthz']),
      check: perSecond(checks.map((check) => `/api/v1/check?${new URLSearchParams(check).toString()}`)),
    },
    { rounds },
  );
  const [health, check] = [median(rates.health), median(rates.check)];
  return [
    'Single checks a second',
    figure(check),
    `/healthz: ${figure(health)}`,
    ...atLeast(check / health, 0.6, (share) => `${Math.round(share * 100)}%`),
  ];
}
