import { expect, test, vi } from 'vitest';
import { runScript } from '@/lib/sql/run';
import { bootstrap } from './bootstrap';
import { MemoryMetastore } from './memory-metastore';

/** Runs the script as one draft, and counts how often a body's sources were looked up. */
async function lookUpsIn(script: string) {
  const metastore = new MemoryMetastore(() => 0);
  const setUp = await metastore.write({ principalId: null, door: 'setup' }, (draft) =>
    bootstrap(draft, 'a@example.com'),
  );
  const { result } = await metastore.write({ principalId: setUp.result.id, door: 'cli' }, async (draft) => {
    await runScript(draft, 'CREATE GROUP g; CREATE TABLE v0');
    const lookUp = vi.spyOn(draft.state.sourcesOf, 'at');
    await runScript(draft, script);
    return lookUp.mock.calls.length;
  });
  return result;
}

test('a chain of views is not judged again for each link', async () => {
  const links = Array.from(
    { length: 100 },
    (_, at) => `CREATE VIEW v${at + 1} AS SELECT * FROM v${at}; GRANT SELECT ON v${at + 1} TO g`,
  );
  expect(await lookUpsIn(links.join(';'))).toBeLessThan(400);
});

test.each(['CREATE OR REPLACE VIEW', 'ALTER VIEW'])('nor when `%s` goes over each link again', async (verb) => {
  const links = (start: string) =>
    Array.from({ length: 100 }, (_, at) => `${start} v${at + 1} AS SELECT * FROM v${at};`).join('');
  expect(await lookUpsIn(links('CREATE VIEW') + links(verb))).toBeLessThan(1000);
});

test.each(['DROP TABLE v0', 'ALTER TABLE v0 OWNER TO g', 'ALTER VIEW v1 OWNER TO g', 'DROP VIEW v1'])(
  'a view that `%s` breaks is judged again',
  async (change) => {
    const judged =
      'CREATE VIEW v1 AS SELECT * FROM v0; CREATE VIEW v2 AS SELECT * FROM v1; CREATE VIEW v3 AS SELECT * FROM v2';
    await expect(lookUpsIn(`${judged}; ${change}; CREATE VIEW v4 AS SELECT * FROM v2`)).rejects.toMatchObject({
      code: 'PERMISSION_DENIED',
    });
  },
);
