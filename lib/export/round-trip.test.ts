import fc from 'fast-check';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { ANA, BOB, DAY, metastoreAfter, ORDERS, SHOP, START } from '@/lib/access/testing';
import { ensureGrant } from '@/lib/commands/grants';
import { lookUp } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import { importFiles } from '@/lib/files/import-files';
import { file } from '@/lib/files/testing';
import { write } from '@/lib/gate/gate';
import { runs } from '@/lib/proof/testing/dice';
import { printQuoted } from '@/lib/sql/print-names';
import { appliedState, exported, grantsIn } from './testing';

const PIECES = [
  ...'`\'"\\=+-@,;|:$%{}()*_é日😀＝',
  '${x}',
  '%{if}',
  '$${',
  '--',
  '``',
  'null',
  'on',
  'to',
  'a',
  '007',
  '__proto__',
];
const namesOf = (pieces: string[], count: number) =>
  fc.uniqueArray(
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((each) => each.join('').trim() || 'x'),
    { minLength: count, maxLength: count, selector: (name) => name.toLowerCase() },
  );
const objectNames = namesOf(PIECES, 9);
const groupNames = namesOf(
  [...PIECES.filter((each) => each !== '@'), ' ', '.', '/*', '#', '\u00a0', 'A', 'RECIPIENT'],
  6,
);
const picks = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.nat(5)), { minLength: 80, maxLength: 80 });

function everyKind(names: string[], groups: string[]) {
  const [c, s, ...rest] = names;
  const [a, b, d, e, f, g, h] = rest.map((name) => printQuoted([c, s, name]));
  const [top, other] = rest.map((name) => printQuoted([name]));
  return `${groups.map((name) => `CREATE GROUP ${printQuoted([name])};`).join('')}
    CREATE USER \`o'neil+=1@example.com\`; CREATE SERVICE PRINCIPAL \`5f1c2d3e-0000-4000-8000-123456789abc\`;
    CREATE CATALOG ${printQuoted([c])}; CREATE SCHEMA ${printQuoted([c, s])}; CREATE TABLE ${a} (id INT);
    CREATE VIEW ${b} AS SELECT 1; CREATE MATERIALIZED VIEW ${d} AS SELECT 1; CREATE VOLUME ${e};
    CREATE FUNCTION ${f}() RETURNS INT RETURN 1; CREATE MODEL ${g};
    CREATE PROCEDURE ${h}() SQL SECURITY INVOKER AS BEGIN SELECT 1; END;
    CREATE STORAGE CREDENTIAL ${top}; CREATE SERVICE CREDENTIAL ${other}; CREATE CONNECTION ${top} TYPE mysql;
    CREATE EXTERNAL LOCATION ${top} URL 's3://lake' WITH (CREDENTIAL ${top});
    CREATE EXTERNAL METADATA ${top}; CREATE CLEAN ROOM ${top}; CREATE SHARE ${top}; CREATE RECIPIENT ${other}`;
}

async function awkwardMetastore(names: string[], groups: string[], chosen: number[][]) {
  const caller = await (await metastoreAfter(everyKind(names, groups))).caller();
  await write(caller, (draft) => {
    const { state } = draft;
    const at = <Item>(items: readonly Item[], index: number) => items[index % items.length];
    const objects = state.securables.values();
    const grantable = objects.filter(({ kind }) => kind !== 'RECIPIENT');
    for (const [where, who, what, lasts] of chosen) {
      const object = at(grantable, where);
      const isShare = object.kind === 'SHARE';
      const grantee = isShare ? objects.find(({ kind }) => kind === 'RECIPIENT') : at(state.principals.values(), who);
      const privilege = at(
        [...placeOf(state, object).shape.privileges, ...(isShare ? [] : ['READ SEMANTIC GRAPH'])],
        what,
      );
      const isTimed = lasts === 0 && privilege !== 'MANAGE';
      ensureGrant(draft, object.id, grantee.id, privilege, { expiresAt: isTimed ? START + DAY : null });
    }
  });
  return caller;
}

async function afterImporting(name: string, content: string) {
  const caller = await (await metastoreAfter('')).caller();
  await importFiles(caller, [file(name, content)]);
  return grantsIn(caller, { timed: true });
}

test.each(['sql', 'terraform', 'csv'])(
  'a new installation that imports the %s export has the same standing grants',
  async (format) => {
    const property = fc.asyncProperty(objectNames, groupNames, picks, async (names, groups, chosen) => {
      const caller = await awkwardMetastore(names, groups, chosen);
      const { text, fileName } = await exported(caller, { format });
      if (format !== 'terraform') {
        expect(await afterImporting(fileName, text)).toEqual(await grantsIn(caller, { timed: format === 'csv' }));
        if (format === 'csv')
          expect(
            parse(text)
              .flat()
              .filter((cell) => /^[=+\-@＝\t\r]/.test(cell)),
          ).toEqual([]);
        return;
      }
      const state = appliedState(text);
      const addresses = state.values.root_module.resources.map(({ address }) => address);
      expect(addresses).toEqual([...new Set(addresses)]);
      const addressable = (await grantsIn(caller)).filter((grant) => !/^(CLEAN ROOM|EXTERNAL METADATA)/.test(grant));
      expect(await afterImporting('state.json', JSON.stringify(state))).toEqual(addressable);
    });
    await fc.assert(property, { ...runs(6), endOnFailure: true });
  },
);

test("a change set's SQL leads from the standing grants before it to those after", async () => {
  const PRIVILEGES = ['ALL PRIVILEGES', 'ALL PRIVILEGES', 'SELECT', 'MODIFY', 'APPLY TAG', 'MANAGE'];
  const step = fc.record({
    verb: fc.constantFrom('grant', 'grant', 'grant for a day', 'revoke', 'remove one', 'remove one'),
    privilege: fc.constantFrom(...PRIVILEGES),
    grantee: fc.constantFrom(ANA, BOB),
  });
  const [ours, theirs] = [await metastoreAfter(SHOP), await metastoreAfter(SHOP)];
  const [caller, twin] = [await ours.caller(), await theirs.caller()];
  let regrants = 0;
  for (const steps of fc.sample(fc.array(step, { minLength: 1, maxLength: 4 }), runs(120))) {
    const standing = await ours.store.read((state) =>
      state
        .grantsOn(lookUp(state, ORDERS).id)
        .map((grant) => ({ ...grant, grantee: state.principal(grant.granteeId).name })),
    );
    const { revision, changes } = await ours.run(
      steps.flatMap(({ verb, privilege, grantee }) => {
        const common = { object: ORDERS, privileges: [privilege], grantee };
        const found = standing.find((grant) => grant.privilege === privilege && grant.grantee === grantee);
        if (verb === 'remove one') return found ? { type: 'removeGrant', object: ORDERS, grantId: found.id } : [];
        const until = verb === 'grant for a day' && privilege !== 'MANAGE' ? START + DAY : undefined;
        return verb === 'revoke' ? { type: 'revoke', ...common } : { type: 'grant', ...common, until };
      }),
    );
    if (changes.length === 0) continue;
    const { text } = await exported(caller, { format: 'sql', revision });
    if (/^REVOKE ALL.*\nGRANT/m.test(text)) regrants++;
    await theirs.run(text);
    expect(await grantsIn(twin, { timed: true }), text).toEqual(await grantsIn(caller));
  }
  expect(regrants).toBeGreaterThan(2);
});
