import { z } from 'zod';
import { fromAnywhere } from '@/lib/evaluator/approval';
import type { Refusal } from '@/lib/evaluator/authority';
import type { Caveat } from '@/lib/evaluator/caveats';
import type { Principal } from '@/lib/evaluator/facts';
import { caveatsOfMirror } from '@/lib/evaluator/gaps';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { inWords, refOf, type ObjectRef } from '@/lib/evaluator/names';
import { reachesWholeEstate } from '@/lib/evaluator/offboarding';
import { compareText } from '@/lib/evaluator/order';
import { seesRequest } from '@/lib/evaluator/requests';
import type { Viewer } from '@/lib/evaluator/viewer';
import { listInWords } from '@/lib/evaluator/words';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import { principalInput } from '@/lib/principals/principal';
import { requestOf } from '@/lib/requests/view';
import type { Db } from '@/lib/store/db';
import { dependantsOf } from './dependants';
import { findHeir, findLeaver, grantsOf, groupsOf, objectsOf, openRequestsOf, tagsOf, usableTokens } from './estate';

const LEAVER_PARTS = ['owned', 'dependants', 'grants', 'groups', 'tokens', 'requests'] as const;
export type LeaverPart = (typeof LEAVER_PARTS)[number];

export const leaverInput = principalInput.extend({
  part: z.enum(LEAVER_PARTS).default('owned'),
  newOwner: principalInput.shape.name.optional(),
  ...pageFields,
});
type Input = z.output<typeof leaverInput>;

/** One thing that a leaver has, or that depends on them. */
export interface LeaverItem {
  key: string;
  /** An object, or a `GROUP`, `GOVERNED TAG`, `TOKEN` or `REQUEST`. */
  subject: ObjectRef;
  /** The privilege, or a few words. */
  detail: string | null;
  requestId?: string;
  /** Why offboarding would leave it as it is. */
  stays: Refusal;
}

export interface Leaver extends Page<LeaverItem>, Pick<Principal, 'name' | 'kind' | 'active' | 'accountAdmin'> {
  /** How many of the items would stay as they are. */
  staying: number;
  /** They may have more than the caller sees or manages. */
  limited: boolean;
  caveats: Caveat[];
}

function item(subject: ObjectRef, id: number | string, detail: string | null, stays: Refusal = null): LeaverItem {
  return { key: sortKey(subject.name, String(id)), subject, detail, stays };
}

/** Also those that they made for a service principal, since they have seen the secret. */
async function tokensOf({ state, context }: Viewer, db: Db, leaver: Principal): Promise<LeaverItem[]> {
  const rows = await db.apiToken.findMany({
    where: { ...usableTokens(context.now), OR: [{ principalId: leaver.id }, { createdBy: leaver.name }] },
  });
  return rows.flatMap(({ id, label, principalId, createdBy }) => {
    const holder = state.principals.get(principalId);
    const subject = { kind: 'TOKEN', name: label };
    if (holder?.id === leaver.id) return item(subject, id, `Made by ${createdBy}`);
    const stays = 'Jobs may depend on it. They have seen its secret, so replace it.';
    return holder ? item(subject, id, `Made by them for ${holder.name}`, stays) : [];
  });
}

async function requestsOf(viewer: Viewer, db: Db, leaver: Principal): Promise<LeaverItem[]> {
  const seen = (await openRequestsOf(viewer, db, leaver)).filter((found) => seesRequest(viewer, found));
  return seen.map((found) => {
    const { id, group, privileges, reason, ...ref } = requestOf(viewer, found);
    const name = group === null ? `${listInWords(privileges)} on ${inWords(ref)}` : `Membership of ${group}`;
    return { ...item({ kind: 'REQUEST', name }, id, reason), requestId: id };
  });
}

async function itemsOf(viewer: Viewer, db: Db, leaver: Principal, input: Input): Promise<LeaverItem[]> {
  const { state } = viewer;
  switch (input.part) {
    case 'owned': {
      const owned = await objectsOf(viewer, leaver, findHeir(viewer, leaver, input.newOwner));
      return owned.map(({ object, refusal }) => item(refOf(state, object), object.id, null, refusal));
    }
    case 'dependants': {
      const owned = (await objectsOf(viewer, leaver)).map(({ object }) => object);
      return Array.from(dependantsOf(viewer, owned), ([object, source]) =>
        item(refOf(state, object), object.id, source ? `Draws on ${inWords(refOf(state, source))}` : 'Owned by them'),
      );
    }
    case 'grants':
      return [
        ...(await grantsOf(viewer, leaver)).map(({ grant, object, refusal }) =>
          item(refOf(state, object), grant.id, grant.privilege, refusal),
        ),
        ...tagsOf(viewer, leaver).map(({ id, key }) =>
          item({ kind: 'GOVERNED TAG', name: key }, id, 'ASSIGN', refusalToEdit(state, 'link')),
        ),
      ];
    case 'groups':
      return groupsOf(viewer, leaver).map(({ id, kind, name }) =>
        item({ kind, name }, id, null, refusalToEdit(state, 'membership')),
      );
    case 'tokens':
      return tokensOf(viewer, db, leaver);
    case 'requests':
      return requestsOf(viewer, db, leaver);
  }
}

/** A leaver leaves every workspace, so the one that is asked from makes no difference. */
export async function describeLeaver(reader: Reader, input: Input): Promise<Leaver> {
  const viewer = fromAnywhere(reader.viewer);
  const leaver = findLeaver(viewer, input.name);
  const items = (await itemsOf(viewer, reader.store.db, leaver, input)).sort((a, b) => compareText(a.key, b.key));
  const page = pageOf(
    items,
    input,
    ({ key }) => key,
    (each) => each,
  );
  const { name, kind, active, accountAdmin } = leaver;
  const staying = items.filter(({ stays }) => stays !== null).length;
  return {
    ...page,
    name,
    kind,
    active,
    accountAdmin,
    staying,
    limited: !reachesWholeEstate(viewer),
    caveats: caveatsOfMirror(viewer.state),
  };
}
