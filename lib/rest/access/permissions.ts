import { z } from 'zod';
import type { Securable } from '@/lib/evaluator/facts';
import type { ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, write, type Caller } from '@/lib/gate/gate';
import { principalField } from '@/lib/questions/fields';
import { UC } from '@/lib/wire/names';
import { endpoint, type Endpoint } from '../endpoint';
import { pageQuery, restPage } from '../paging';
import { refFrom } from '../securable-type';
import { replyIfWaiting } from '../waiting';
import { directAssignments, effectiveAssignments, pageOfAssignments, type Assignment } from './assignments';
import { applyChanges, changesField } from './permission-changes';

/** As in Databricks, where it leaves room for all the privileges of one principal. */
const SMALLEST_PAGE = 150;

const anyPage = z.object({ ...pageQuery, principal: principalField });
const roomyPage = anyPage.refine(({ max_results }) => !max_results || max_results >= SMALLEST_PAGE, {
  path: ['max_results'],
  error: `Must be 0, or ${SMALLEST_PAGE} or more`,
});

interface Listing {
  assignmentsOf(viewer: Viewer, object: Securable, principal?: string): Assignment<unknown>[];
  key: string;
  /** Without a size, the list comes whole. */
  whole: boolean;
}

const DIRECT: Listing = { assignmentsOf: directAssignments, key: 'privilege_assignments', whole: true };

const LISTINGS: Record<string, Listing> = {
  permissions: DIRECT,
  'effective-permissions': { ...DIRECT, assignmentsOf: effectiveAssignments },
  'privilege-assignments': { ...DIRECT, whole: false },
  'effective-privilege-assignments': {
    assignmentsOf: effectiveAssignments,
    key: 'effective_privilege_assignments',
    whole: false,
  },
};

function list(caller: Caller, listing: Listing, ref: ObjectRef, query: z.output<typeof anyPage>): Promise<object> {
  return read(caller, ({ viewer }) => {
    const assignments = listing.assignmentsOf(viewer, viewer.find(ref), query.principal);
    const { items, next_page_token } = pageOfAssignments(assignments, query, { whole: listing.whole });
    return { [listing.key]: items, next_page_token };
  });
}

const updateBody = z.object({
  changes: changesField,
  omit_permissions_in_response: z.boolean().nullish(),
  omit_permissions_list: z.boolean().nullish(),
});

async function update(caller: Caller, ref: ObjectRef, body: z.output<typeof updateBody>): Promise<object> {
  const show = (viewer: Viewer, object: Securable): object =>
    body.omit_permissions_in_response || body.omit_permissions_list
      ? {}
      : { privilege_assignments: directAssignments(viewer, object) };
  const written = await write(caller, async (draft) => {
    const object = draft.viewer().find(ref);
    await applyChanges(draft, ref, body.changes ?? []);
    return show(draft.viewer(), object);
  });
  return (await replyIfWaiting(caller, written, ({ viewer }) => show(viewer, viewer.find(ref)))) ?? written.result;
}

export const permissionEndpoints: Endpoint[] = [
  ...Object.entries(LISTINGS).map(([path, listing]) =>
    endpoint('GET', `${UC}/${path}/:type/:name`, { query: roomyPage }, (caller, { params, query }) =>
      list(caller, listing, refFrom(caller.store, params.type, params.name), query),
    ),
  ),
  endpoint('PATCH', `${UC}/permissions/:type/:name`, { body: updateBody }, (caller, { params, body }) =>
    update(caller, refFrom(caller.store, params.type, params.name), body),
  ),
  endpoint('GET', `${UC}/shares/:name/permissions`, { query: anyPage }, (caller, { params, query }) =>
    list(caller, DIRECT, { kind: 'SHARE', name: params.name }, query),
  ),
  endpoint('PATCH', `${UC}/shares/:name/permissions`, { body: updateBody }, (caller, { params, body }) =>
    update(caller, { kind: 'SHARE', name: params.name }, body),
  ),
  endpoint('GET', `${UC}/recipients/:name/share-permissions`, { query: anyPage }, (caller, { params, query }) =>
    read(caller, ({ viewer }) => {
      const recipient = viewer.find({ kind: 'RECIPIENT', name: params.name });
      const shares = viewer.sharesOf(recipient).sort((a, b) => compareText(a.name, b.name));
      const { items, next_page_token } = restPage(shares, query, ({ name }) => name, { whole: true });
      // A share takes no other privilege.
      const privilege_assignments = [{ principal: recipient.name, privileges: ['SELECT'] }];
      return {
        permissions_out: items.map(({ name }) => ({ share_name: name, privilege_assignments })),
        next_page_token,
      };
    }),
  ),
];
