import { afterAll, beforeAll, expect, test } from 'vitest';
import { check, checkQuestion } from '@/lib/access/check';
import { KINDS } from '@/lib/evaluator/kinds';
import { read } from '@/lib/gate/gate';
import { getRequest } from '@/lib/requests/list';
import type { Store } from '@/lib/store/store';
import { createTestDatabase } from '@/lib/store/testing';
import { daysAfter, email } from './chapter';
import { ADMIN, ANALYST, AUDITOR, DATA_OWNER } from './personas';
import { callerNamed } from './requests';
import { seedDemo } from './seed';

let store: Store;
let dispose: () => Promise<void>;

beforeAll(async () => {
  const database = await createTestDatabase();
  dispose = database.dispose;
  store = await database.open();
  await seedDemo(database.location);
}, 60_000);
afterAll(() => dispose());

/** The codes of the reasons against; none is a yes. */
async function against(principal: string, privilege: string, name: string, workspace?: string) {
  const asker = { ...(await callerNamed(store, ADMIN)), seesAll: true, workspace };
  const { reasons } = await read(asker, (reader) => check(reader, { principal, privilege, kind: 'TABLE', name }));
  return reasons.map(({ code }) => code);
}

async function sees(principal: string, name: string) {
  const caller = await callerNamed(store, principal);
  return read(caller, ({ viewer }) => viewer.tryFind({ kind: 'TABLE', name }) !== undefined);
}

test('has every kind of object, and about forty people', async () => {
  await store.read((state) => {
    expect(new Set(state.securables.values().map(({ kind }) => kind))).toEqual(new Set(KINDS));
    expect(state.principals.values().filter(({ kind }) => kind === 'USER')).toHaveLength(41);
  });
});

test('the analyst reads some tables, only browses others, and does not know of the rest', async () => {
  expect(await against(ANALYST, 'SELECT', 'sales.reporting.top_products')).toEqual([]);
  expect(await against(ANALYST, 'SELECT', 'weather.daily.forecasts')).toEqual([]);
  expect(await against(ANALYST, 'SELECT', 'marketing.web.visits')).toContain('MISSING');
  expect(await sees(ANALYST, 'marketing.web.visits')).toBe(true);
  expect(await sees(ANALYST, 'people.staff.salaries')).toBe(false);
  expect(await against(ANALYST, 'MANAGE', 'sandbox.default.spring_range')).toEqual(['MISSING']);
});

test('the auditor sees what they cannot read', async () => {
  expect(await sees(AUDITOR, 'people.staff.salaries')).toBe(true);
  expect(await against(AUDITOR, 'SELECT', 'people.staff.salaries')).toContain('MISSING');
});

test('a grant without USE does nothing, and the leaver took a view down with them', async () => {
  expect(await against(email('felix.baum'), 'SELECT', 'sales.curated.orders')).toEqual(['MISSING', 'MISSING']);
  expect(await against(email('sam.whitlock'), 'SELECT', 'sales.curated.orders')).toContain('INACTIVE');
  expect(await against(ANALYST, 'SELECT', 'sales.reporting.refund_reasons')).toEqual(['DEFINER']);
});

test('the last year has answers, and they differ from today', async () => {
  const auditor = await callerNamed(store, AUDITOR);
  const question = {
    principal: email('sam.whitlock'),
    privilege: 'SELECT',
    kind: 'TABLE',
    name: 'sales.curated.orders',
  };
  const at = daysAfter(Date.now(), -366);
  const { allowed } = await read(auditor, (reader) =>
    checkQuestion.run(reader, checkQuestion.input.parse({ ...question, at })),
  );
  expect(allowed).toBe(true);
});

test('finance can be written from production only', async () => {
  const analyst = email('grace.kim');
  expect(await against(analyst, 'MODIFY', 'finance.planning.budget', 'production')).toEqual([]);
  expect(await against(analyst, 'MODIFY', 'finance.planning.budget', 'analytics')).toEqual(['BINDING']);
  expect(await against(analyst, 'SELECT', 'finance.planning.budget', 'analytics')).toEqual([]);
});

test('the data owner can approve each open request', async () => {
  const open = await store.db.accessRequest.findMany({ where: { status: 'pending' } });
  const owner = await callerNamed(store, DATA_OWNER);
  const requests = await Promise.all(open.map(({ id }) => read(owner, (reader) => getRequest(reader, { id }))));
  expect(requests.map(({ refusals }) => refusals.approve)).toEqual([null, null, null, null]);
  const { grants } = requests.find(({ name }) => name === 'sales.raw.web_events');
  expect(grants.map(({ privilege, approvedBy }) => [privilege, approvedBy])).toEqual([
    ['USE SCHEMA', []],
    ['SELECT', [email('diego.ramos')]],
  ]);
});
