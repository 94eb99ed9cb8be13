import { ADMIN, metastoreAfter, ORDERS, SHOP } from '@/lib/access/testing';
import { queries } from '@/lib/console/queries';
import type { Securable } from '@/lib/evaluator/facts';
import { granteeName, refOf } from '@/lib/evaluator/names';
import { subtreeOf } from '@/lib/evaluator/place';
import { read } from '@/lib/gate/gate';
import type { Store } from '@/lib/store/store';
import type { SyncResult } from '../../result';
import { upstreamSettings, type UpstreamSettings } from '../../settings';
import { sync, type SyncOptions } from '../../sync';
import { upstreamAfter } from '../../testing';

export const HOUR = 3_600_000;
export const SELECT_ORDERS = { privilege: 'SELECT', ...ORDERS };

/** Ana reads the orders as one of the analysts. */
export const ANALYSTS = `${SHOP} CREATE GROUP analysts; ALTER GROUP analysts ADD USER \`ana@example.com\`;
  GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`; GRANT SELECT ON TABLE ${ORDERS.name} TO analysts;`;

function settingsFor(env: Record<string, string>, more: Partial<UpstreamSettings> = {}) {
  return { ...(upstreamSettings(env) as UpstreamSettings), retryMs: 1, ...more };
}

/** A Grantline that has run `localScript` and has not synced yet. Each sync is an hour after the last. */
export async function mirrorOf(env: Record<string, string>, localScript = '') {
  const local = await metastoreAfter(localScript);
  const settings = settingsFor(env);
  const syncNow = async (options?: SyncOptions, more?: Partial<UpstreamSettings>) => {
    local.clock.now += HOUR;
    return (await sync(local.store, { ...settings, ...more }, options)) as SyncResult;
  };
  /** As the command line asks, seeing everything. */
  const askAll = async <Name extends 'check' | 'whoCan' | 'reach' | 'permissions' | 'overview'>(
    name: Name,
    input: object,
  ) => {
    const query = queries[name];
    const run = query.run as (...args: unknown[]) => Awaited<ReturnType<(typeof queries)[Name]['run']>>;
    return read({ ...(await local.caller(ADMIN)), seesAll: true }, (reader) => run(reader, query.input.parse(input)));
  };
  return { ...local, settings, sync: syncNow, askAll };
}

/** An upstream after a script, and a Grantline that has synced with it once. */
export async function syncedAfter(script: string) {
  const up = await upstreamAfter(script);
  const mirror = await mirrorOf(up.env);
  return { up, mirror, first: await mirror.sync() };
}

export const codesOf = ({ caveats }: { caveats: { code: string }[] }) => caveats.map(({ code }) => code);

/** All that access depends on, by name. Upstream's workspaces are mirrored under their ids. */
export function factsOf(store: Store) {
  return store.read((state) => {
    const name = (object: Securable) => `${object.kind} ${refOf(state, object).name}`;
    const nameAt = (id: number | null) => (id === null ? null : name(state.securable(id)));
    const workspace = (id: number) => (state.upstream ? state.workspaces.get(id)?.name : id);
    const objects = [...subtreeOf(state, state.securable(1))].flatMap((object) => {
      const { id, ownerId, isolated, path, filtered, sourcesUnknown } = object;
      const subject = name(object);
      // The API does not tell a Marketplace provider from another.
      const subtype = object.kind === 'PROVIDER' ? null : object.subtype;
      return [
        `${subject}: ${[subtype, ownerId && granteeName(state, ownerId), isolated, path, filtered, sourcesUnknown]}`,
        ...state
          .grantsOn(id)
          .map((grant) => `${subject} grants ${grant.privilege} to ${granteeName(state, grant.granteeId)}`),
        ...state.bindingsOf
          .at(id)
          .map((each) => `${subject} is bound to ${workspace(each.workspaceId)} ${each.readOnly}`),
        ...state.sourcesOf.at(id).map((source) => `${subject} uses ${nameAt(source.targetId) ?? source.lostName}`),
        ...state.linksFrom.at(id).map((link) => `${subject} ${link.kind} ${nameAt(link.toId)}`),
      ];
    });
    const principals = state.principals
      .values()
      .flatMap(({ id, kind, name, active, membersUnknown, localOnly }) => [
        `${kind} ${name}: ${[active, membersUnknown, localOnly]}`,
        ...state.membersOf.at(id).map(({ memberId }) => `${name} has ${granteeName(state, memberId)}`),
      ]);
    return [...objects, ...principals].sort();
  });
}
