import { expect, vi } from 'vitest';
import { ADMIN, ANA, BOB, ORDERS, SHOP, START } from '@/lib/access/testing';
import { setUpIfNew } from '@/lib/auth/set-up';
import { granteeName } from '@/lib/evaluator/names';
import { read } from '@/lib/gate/gate';
import { createRequest } from '@/lib/requests/ask';
import { decideRequest } from '@/lib/requests/decide';
import { operatorOf } from '@/lib/server/operator';
import { executeSql } from '@/lib/sql/execute';
import type { Store } from '@/lib/store/store';
import { openTestStore } from '@/lib/store/testing';
import { handOver } from '../push/hand-over';
import { outboxInput, outboxQuestion } from '../push/list';
import { pushAll } from '../push/pusher';
import { upstreamSettings, type UpstreamSettings } from '../settings';
import { sync } from '../sync';
import { stubSettings, upstreamAfter } from '.';

/** Bob owns the table, and everyone may find it and use its containers. */
const BOBS_SHOP = `${SHOP} GRANT BROWSE, USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`;
  ALTER TABLE ${ORDERS.name} OWNER TO \`${BOB}\`;`;

/** The direct grants on an object, as `grantee PRIVILEGE`, with a star for one that has an end. */
export async function grantsIn(store: Store, ref = ORDERS) {
  return read({ ...(await operatorOf(store)), seesAll: true }, ({ viewer, state }) =>
    state
      .grantsOn(viewer.find(ref).id)
      .map(
        (grant) =>
          `${granteeName(state, grant.granteeId).split('@')[0]} ${grant.privilege}${grant.expiresAt ? '*' : ''}`,
      )
      .sort(),
  );
}

/** A Grantline that has synced once with an upstream that ran the script after `BOBS_SHOP`. */
export async function mirrorAfter(script: string, write: boolean) {
  const up = await upstreamAfter(BOBS_SHOP + script);
  const clock = { now: START };
  const { store, reopen } = await openTestStore({ clock: () => clock.now });
  await setUpIfNew(store, ADMIN);
  const settings = { ...(upstreamSettings(up.env) as UpstreamSettings), write, retryMs: 1 };
  stubSettings(up.env, write);
  const caller = (as = ADMIN) => operatorOf(store, as);
  const mirror = {
    up,
    store,
    reopen,
    clock,
    settings,
    caller,
    sync: async (status = 'ok') => expect(await sync(store, settings)).toMatchObject({ status }),
    setWriting: (isOn: boolean) => void vi.stubEnv('GRANTLINE_UPSTREAM_WRITE', String((settings.write = isOn))),
    push: () => pushAll(store, settings),
    sql: async (sql: string, as = ADMIN, dryRun = false) => executeSql(await caller(as), { sql, dryRun }),
    outbox: async (input: object = {}, as = ADMIN) =>
      (await read(await caller(as), (reader) => outboxQuestion.run(reader, outboxInput.parse(input)))).items,
    handOver: async (input = {}, as = ADMIN) => (await read(await caller(as), (reader) => handOver(reader, input))).sql,
    /** Ana asks for SELECT on the table, and Bob approves. */
    approved: async (until?: number) => {
      const { id } = await createRequest(await caller(ANA), {
        ...ORDERS,
        privileges: ['SELECT'],
        reason: 'A report',
        until,
      });
      return decideRequest(await caller(BOB), 'approve', { id });
    },
    /** What upstream and the mirror hold on the table. */
    held: async () => ({ up: await grantsIn(up.store), mirror: await grantsIn(store) }),
    /** The events that someone has been told of, in order. */
    told: async (name: string) => {
      const { principalId } = await caller(name);
      return (await store.db.notification.findMany({ where: { principalId }, orderBy: { id: 'asc' } })).map(
        ({ event }) => event,
      );
    },
    /** The bodies of the writes that reached the proxy. */
    sent: () => up.calls.filter(({ method }) => method === 'PATCH').map(({ body }) => JSON.parse(body)),
  };
  await mirror.sync();
  return mirror;
}
