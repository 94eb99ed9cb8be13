import { describe, expect, test, vi } from 'vitest';
import { ANA, BOB, DAY, metastoreAfter, ORDERS, SHOP } from '@/lib/access/testing';
import { METASTORE_ID } from '@/lib/evaluator/facts';
import { lookUp } from '@/lib/evaluator/names';
import { importFiles } from '@/lib/files/import-files';
import { file, grants } from '@/lib/files/testing';
import { write } from '@/lib/gate/gate';
import { exportInput } from './export';
import { exportResponse } from './response';
import { appliedState, exported, withoutComments } from './testing';

const CATALOG = { kind: 'CATALOG', name: 'shop' };
const ON_ORDERS = 'ON TABLE `shop`.`sales`.`orders`';
const UNTIL = "UNTIL '2030-01-02'";
const toAna = (privileges: string) => `GRANT ${privileges} ${ON_ORDERS} TO \`${ANA}\``;

async function shopAfter(script: string) {
  const metastore = await metastoreAfter(`${SHOP} ${script}`);
  const exportOf = async (format: string, scope: object = CATALOG, as?: string) => {
    const result = await exported(await metastore.caller(as), { format, ...scope });
    const { resources } = appliedState(result.text).values.root_module;
    return { ...result, lines: withoutComments(result.text), resources, values: resources.map(({ values }) => values) };
  };
  const exportChange = async (format: string, change, as?: string) =>
    exportOf(format, { revision: (await metastore.run(change)).revision }, as);
  return { ...metastore, exportOf, exportChange };
}

describe('an object and all in it', () => {
  test('SQL is what Databricks takes: quoted parts, ALL PRIVILEGES alone, a model as a function', async () => {
    const { exportOf } = await shopAfter(`
      ${toAna('ALL PRIVILEGES, MANAGE, SELECT')}; CREATE GROUP \`a\`\`b.c\`; GRANT USE CATALOG ON CATALOG shop TO \`a\`\`b.c\`;
      CREATE MODEL shop.sales.churn; GRANT EXECUTE ON MODEL shop.sales.churn TO \`${BOB}\`;
      CREATE SHARE s; CREATE RECIPIENT r; GRANT SELECT ON SHARE s TO RECIPIENT r`);
    expect((await exportOf('sql', {})).lines).toEqual([
      'GRANT USE MARKETPLACE ASSETS ON METASTORE TO `account users`;',
      'GRANT USE CATALOG ON CATALOG `main` TO `account users`;',
      'GRANT SELECT ON SHARE `s` TO RECIPIENT `r`;',
      'GRANT USE CATALOG ON CATALOG `shop` TO `a``b.c`;',
      'GRANT EXECUTE ON FUNCTION `shop`.`sales`.`churn` TO `bob@example.com`;',
      `${toAna('ALL PRIVILEGES')};`,
      `${toAna('MANAGE, SELECT')};`,
    ]);
    expect(await exportOf('sql', ORDERS)).toMatchObject({
      written: 3,
      warnings: [],
      fileName: 'grants-shop.sales.orders.sql',
    });
  });

  test('timed grants are left out of SQL and Terraform and reported, stay in CSV, and go once they end', async () => {
    const { exportOf, clock } = await shopAfter(`${toAna('SELECT')}; ${toAna('MODIFY')} ${UNTIL}`);
    const sentence = `Left out: MODIFY on table shop.sales.orders to ${ANA}, which ends at 2030-01-02 00:00 UTC.`;
    const [sql, terraform, csv] = await Promise.all(['sql', 'terraform', 'csv'].map((format) => exportOf(format)));
    for (const each of [sql, terraform]) {
      expect(each).toMatchObject({ written: 1, leftOut: { timed: 1, other: 0, sample: [sentence] } });
      expect(each.text).toContain(sentence);
      expect(each.text).toContain('1 timed grant is left out');
    }
    expect(sql.lines).toEqual([`${toAna('SELECT')};`]);
    expect(terraform.values).toEqual([{ table: ORDERS.name, principal: ANA, privileges: ['SELECT'] }]);
    expect(csv.lines).toEqual([
      'Principal,ActionType,ObjectType,ObjectKey,Until',
      `${ANA},MODIFY,TABLE,shop.sales.orders,2030-01-02T00:00:00.000Z`,
      `${ANA},SELECT,TABLE,shop.sales.orders,`,
    ]);
    clock.now += DAY;
    expect((await exportOf('sql')).leftOut.timed).toBe(0);
    expect((await exportOf('csv')).written).toBe(1);
  });

  test('Terraform escapes templates, and tells apart names that differ only in what a label cannot hold', async () => {
    const groups = ['a-b', 'a_b', 'A_b', '$\\{x}%{y}"'].map((name) => `IDENTIFIER('\`${name}\`')`);
    const { exportOf } = await shopAfter(
      groups.map((name) => `CREATE GROUP ${name}; GRANT APPLY TAG ${ON_ORDERS} TO ${name};`).join(''),
    );
    const { text, resources } = await exportOf('terraform');
    expect(text).toContain('  principal  = "$${x}%%{y}\\""\n  privileges = ["APPLY_TAG"]\n');
    expect(new Set(resources.map(({ name }) => name)).size).toBe(4);
  });

  test('Terraform reports what the provider cannot address, or would take for another name', async () => {
    const { exportOf } = await shopAfter(`
      CREATE CLEAN ROOM room; GRANT BROWSE ON CLEAN ROOM room TO \`${ANA}\`;
      CREATE CATALOG \`shop#2\`; GRANT BROWSE ON CATALOG \`shop#2\` TO \`${ANA}\`;
      CREATE GROUP \`cafe\u0301\`; GRANT BROWSE ON CATALOG shop TO \`cafe\u0301\``);
    const { leftOut, values, text } = await exportOf('terraform', {});
    expect(leftOut.sample.map((sentence) => sentence.split(': ').at(-1))).toEqual([
      'databricks_grant cannot name this kind of object.',
      'Terraform would respell an accent in a name.',
      "the provider cuts an object's name at a # or a question mark.",
    ]);
    expect(values.map(({ principal }) => principal)).toEqual(['account users', 'account users']);
    expect(text.match(/^data "databricks_current_metastore"/gm)).toHaveLength(1);
  });

  test('a kind and a privilege that an import brought are exported again', async () => {
    const { exportOf, caller } = await shopAfter('');
    await importFiles(await caller(), [grants(`${ANA},READ SECRET,SECRET,shop.sales.key`)]);
    expect((await exportOf('sql')).lines).toEqual([
      `GRANT READ SECRET ON SECRET \`shop\`.\`sales\`.\`key\` TO \`${ANA}\`;`,
    ]);
  });

  test('a limited view has its own grants and those on what it manages, and is told so', async () => {
    const { exportOf } = await shopAfter(`
      GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`; ${toAna('SELECT')}; GRANT MODIFY ${ON_ORDERS} TO \`${BOB}\` ${UNTIL};
      CREATE CATALOG hers; ALTER CATALOG hers OWNER TO \`${ANA}\`; GRANT BROWSE ON CATALOG hers TO \`${BOB}\`;
      CREATE CATALOG secret; GRANT USE CATALOG ON CATALOG secret TO \`${BOB}\``);
    const all = await exportOf('sql', {}, ANA);
    expect(all.lines.filter((line) => line.includes('@'))).toEqual([
      `GRANT BROWSE ON CATALOG \`hers\` TO \`${BOB}\`;`,
      `${toAna('SELECT')};`,
    ]);
    expect(all).toMatchObject({
      limited: true,
      leftOut: { timed: 0 },
      text: expect.stringContaining('-- Your view is limited'),
    });
    expect((await exportOf('csv', ORDERS, ANA)).limited).toBe(true);
    expect((await exportOf('csv', { kind: 'CATALOG', name: 'hers' }, ANA)).limited).toBe(false);
    await expect(exportOf('sql', { kind: 'CATALOG', name: 'secret' }, ANA)).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });
  });

  test('a stale mirror is told', async () => {
    const { exportOf, caller } = await shopAfter('');
    await write(await caller(), (draft) => {
      draft.add('upstream', { url: 'http://127.0.0.1', key: 'k' });
      draft.add('gap', { securableId: lookUp(draft.state, ORDERS).id, part: 'GRANTS', cause: 'STALE', since: 0 });
      draft.add('gap', { securableId: METASTORE_ID, part: 'WITHIN', cause: 'STALE', since: 0 });
    });
    for (const scope of [{}, CATALOG, ORDERS]) {
      expect(await exportOf('terraform', scope)).toMatchObject({
        partial: true,
        text: expect.stringContaining('so this may be'),
      });
    }
  });

  test('an object and a revision together, or a name without a kind, are refused', async () => {
    const { exportOf } = await shopAfter('');
    for (const scope of [{ ...ORDERS, revision: 1 }, { name: 'shop' }]) {
      await expect(exportOf('sql', scope)).rejects.toMatchObject({ code: 'INVALID' });
    }
  });
});

describe('a change set', () => {
  test('removing one ALL PRIVILEGES grant gives its neighbours again, and reports the timed ones', async () => {
    const { exportChange, store } = await shopAfter(
      `${toAna('ALL PRIVILEGES, SELECT, MANAGE')}; ${toAna('MODIFY')} ${UNTIL}`,
    );
    const [all] = await store.read((state) => state.grantsOn(lookUp(state, ORDERS).id));
    const { lines, leftOut } = await exportChange('sql', { type: 'removeGrant', object: ORDERS, grantId: all.id });
    expect(lines).toEqual([`REVOKE ALL PRIVILEGES ${ON_ORDERS} FROM \`${ANA}\`;`, `${toAna('SELECT')};`]);
    expect(leftOut.timed).toBe(1);
  });

  test('Terraform lists the whole set as it was then, under the name that other exports give it', async () => {
    const { exportOf, exportChange, run } = await shopAfter(
      `${toAna('SELECT')}; GRANT SELECT ${ON_ORDERS} TO \`${BOB}\``,
    );
    const [{ name }] = (await exportOf('terraform')).resources;
    const { revision } = await run(toAna('MODIFY'));
    const emptied = await exportChange('terraform', `REVOKE ALL PRIVILEGES ${ON_ORDERS} FROM \`${ANA}\``);
    expect(emptied).toMatchObject({
      resources: [],
      leftOut: { sample: [expect.stringContaining(`delete the resource ${name}`)] },
    });
    await run('DROP CATALOG shop CASCADE');
    expect((await exportOf('terraform', { revision })).resources).toMatchObject([
      { name, values: { privileges: ['MODIFY', 'SELECT'] } },
    ]);
  });

  test('what takes rights away comes last and inside out, and the metastore admin is left to do by hand', async () => {
    const { exportChange } = await shopAfter(`GRANT MANAGE, BROWSE ON CATALOG shop TO \`${ANA}\``);
    const { lines, leftOut } = await exportChange(
      'sql',
      `
      REVOKE MANAGE, BROWSE ON CATALOG shop FROM \`${ANA}\`; ALTER SCHEMA shop.sales OWNER TO \`${BOB}\`;
      ${toAna('SELECT')}; ALTER METASTORE OWNER TO \`${BOB}\``,
      BOB,
    );
    expect(lines).toEqual([
      `${toAna('SELECT')};`,
      `ALTER SCHEMA \`shop\`.\`sales\` OWNER TO \`${BOB}\`;`,
      `REVOKE BROWSE ON CATALOG \`shop\` FROM \`${ANA}\`;`,
      `REVOKE MANAGE ON CATALOG \`shop\` FROM \`${ANA}\`;`,
    ]);
    expect(leftOut).toMatchObject({ other: 1, sample: [expect.stringContaining('metastore admin')] });
  });

  test('a principal that is dropped loses its grants, unless it is made again with them', async () => {
    const { exportChange } = await shopAfter(`${toAna('SELECT, MODIFY')}`);
    const { lines } = await exportChange('sql', `DROP USER \`${ANA}\`; CREATE USER \`${ANA}\`; ${toAna('SELECT')}`);
    expect(lines).toEqual([`REVOKE MODIFY ${ON_ORDERS} FROM \`${ANA}\`;`]);
  });

  test('its CSV has a row for each change, and cannot be imported as grants', async () => {
    const { exportChange, caller } = await shopAfter(toAna('SELECT'));
    const script = `REVOKE SELECT ${ON_ORDERS} FROM \`${ANA}\`; ${toAna('MODIFY')} ${UNTIL}; ALTER TABLE shop.sales.orders OWNER TO \`${BOB}\``;
    const { lines, text } = await exportChange('csv', script);
    expect(lines).toEqual([
      'Change,Who,Privilege,Kind,Name,Until',
      `REVOKE,${ANA},SELECT,TABLE,shop.sales.orders,`,
      `GRANT,${ANA},MODIFY,TABLE,shop.sales.orders,2030-01-02T00:00:00.000Z`,
      `OWNER,${BOB},,TABLE,shop.sales.orders,`,
    ]);
    await expect(importFiles(await caller(), [file('changes.csv', text)])).rejects.toMatchObject({ code: 'INVALID' });
  });

  test('a limited view gets its part, and an entry with nothing to show is not found', async () => {
    const { exportChange } = await shopAfter(`CREATE CATALOG hers; ALTER CATALOG hers OWNER TO \`${ANA}\``);
    const part = await exportChange('sql', `GRANT BROWSE ON CATALOG hers TO \`${BOB}\`; ${toAna('SELECT')}`, ANA);
    expect(part).toMatchObject({ limited: true, lines: [`GRANT BROWSE ON CATALOG \`hers\` TO \`${BOB}\`;`] });
    await expect(exportChange('sql', toAna('MODIFY'), ANA)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
});

describe('a download', () => {
  async function started() {
    const metastore = await shopAfter('');
    const caller = await metastore.caller();
    const rows = Array.from({ length: 3000 }, (_, index) => `${ANA},SELECT,TABLE,shop.big.t${index}`);
    await importFiles(caller, [grants(...rows)]);
    const reads = vi.spyOn(metastore.store, 'read');
    const response = await exportResponse(caller, exportInput.parse({ format: 'sql', ...CATALOG }));
    return { ...metastore, response, readEnded: reads.mock.results[0].value };
  }

  test('stays on its revision while the metastore changes', async () => {
    const { response, run, readEnded } = await started();
    const { revision } = await run('DROP CATALOG shop CASCADE');
    expect(response.headers.get('grantline-revision')).toBe(String(revision - 1));
    expect(withoutComments(await response.text())).toHaveLength(3000);
    await readEnded;
  });

  test('lets go of its revision when it is cancelled', async () => {
    const { response, readEnded } = await started();
    await response.body.cancel();
    await expect(readEnded).resolves.toBeUndefined();
  });

  test('is broken off when nobody takes it for a minute', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    const { response, readEnded } = await started();
    await vi.advanceTimersByTimeAsync(61_000);
    vi.useRealTimers();
    await readEnded;
    await expect(response.text()).rejects.toThrow('stalled');
  });
});
