import { medianTimes } from '../frame/measure';
import { atMost, duration } from '../frame/report';
import { KNOWN } from '../metastore/generate';
import { preview, ROLES, whoCan } from './calls';
import type { Site } from './site';

const READING = 'USE CATALOG, USE SCHEMA, SELECT';
const ON_CATALOG = `SELECT ON CATALOG ${KNOWN.catalog}`;

export async function previewRows(site: Site, rounds: number): Promise<string[][]> {
  const rowFor = async (name: string, sql: string, limit?: number): Promise<string[]> => {
    const times = await medianTimes(
      { preview: () => preview(site.admin, sql), whoCan: (round) => whoCan(ROLES.admin(site, round)) },
      { rounds, warmUp: 2 },
    );
    const [ratio, verdict] = atMost(times.preview / times.whoCan, limit ?? Infinity);
    return [
      `Preview: ${name}`,
      duration(times.preview),
      `who can: ${duration(times.whoCan)}`,
      ratio,
      limit ? verdict : 'none',
    ];
  };
  const grant = `GRANT ${ON_CATALOG} TO ${KNOWN.largeGroup}`;
  const revoke = `REVOKE ${ON_CATALOG} FROM ${KNOWN.largeGroup}`;
  await site.admin.post('/api/v1/sql', { sql: revoke });
  const granting = await rowFor('a catalog-wide grant to a large group', grant, 10);
  const entering = await rowFor('the same, with both USE privileges', grant.replace('SELECT', READING), 10);
  await site.admin.post('/api/v1/sql', { sql: grant });
  return [
    granting,
    entering,
    await rowFor('its revoke', revoke, 10),
    await rowFor('joining that group', `ALTER GROUP ${KNOWN.largeGroup} ADD USER \`${KNOWN.narrowUser}\``),
  ];
}
