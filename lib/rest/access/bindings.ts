import { z } from 'zod';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import { fail } from '@/lib/evaluator/errors';
import type { Binding, Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, write } from '@/lib/gate/gate';
import { UC } from '@/lib/wire/names';
import { endpoint, type Endpoint } from '../endpoint';
import { pageQuery, restPage } from '../paging';
import { refFrom, uuidOf } from '../securable-type';
import { workspaceId, workspaceWithId } from './workspace-id';

const READ_ONLY = 'BINDING_TYPE_READ_ONLY';
const READ_WRITE = 'BINDING_TYPE_READ_WRITE';

const wireBinding = z.object({ workspace_id: workspaceId, binding_type: z.enum([READ_ONLY, READ_WRITE]).nullish() });
const bindingChanges = z.object({ add: z.array(wireBinding).nullish(), remove: z.array(wireBinding).nullish() });
const olderChanges = z.object({
  assign_workspaces: z.array(workspaceId).nullish(),
  unassign_workspaces: z.array(workspaceId).nullish(),
});

type Wanted = Pick<Binding, 'workspaceId' | 'readOnly'>;

function findBindable(viewer: Viewer, ref: ObjectRef): Securable {
  const object = viewer.find(ref);
  if (rulesOf(object.kind).bindable) return object;
  return fail('NOT_APPLICABLE', 'Only catalogs, credentials and external locations are bound to workspaces.');
}

function bindingsOf(state: State, object: Securable): Binding[] {
  return state.bindingsOf.at(object.id).sort((a, b) => a.workspaceId - b.workspaceId);
}

function shown({ workspaceId, readOnly }: Binding): z.output<typeof wireBinding> {
  return { workspace_id: workspaceId, binding_type: readOnly ? READ_ONLY : READ_WRITE };
}

/** Gives the bindings that are left. */
async function rebind(draft: Draft, object: ObjectRef, remove: number[], add: Wanted[]): Promise<Binding[]> {
  const found = findBindable(draft.viewer(), object);
  const nameOf = (id: number): string => workspaceWithId(draft.state, id).name;
  for (const id of remove) await runCommand(draft, { type: 'unbind', object, workspace: nameOf(id) });
  for (const { workspaceId, readOnly } of add) {
    await runCommand(draft, { type: 'bind', object, workspace: nameOf(workspaceId), readOnly });
  }
  return bindingsOf(draft.state, found);
}

function olderReply(bindings: Binding[]): { workspaces: number[] } {
  return { workspaces: bindings.map(({ workspaceId }) => workspaceId) };
}

export const bindingEndpoints: Endpoint[] = [
  endpoint('GET', `${UC}/bindings/:type/:name`, { query: z.object(pageQuery) }, (caller, { params, query }) =>
    read(caller, ({ viewer, state }) => {
      const bindings = bindingsOf(state, findBindable(viewer, refFrom(caller.store, params.type, params.name)));
      // Of one length, so that it sorts as the number does.
      const keyOf = ({ workspaceId }: Binding): string => uuidOf(workspaceId);
      const { items, next_page_token } = restPage(bindings, query, keyOf, { whole: true });
      return { bindings: items.map(shown), next_page_token };
    }),
  ),
  endpoint('PATCH', `${UC}/bindings/:type/:name`, { body: bindingChanges }, async (caller, { params, body }) => {
    const remove = (body.remove ?? []).map(({ workspace_id }) => workspace_id);
    const add = (body.add ?? []).map(({ workspace_id, binding_type }) => ({
      workspaceId: workspace_id,
      readOnly: binding_type === READ_ONLY,
    }));
    const { result } = await write(caller, (draft) =>
      rebind(draft, refFrom(caller.store, params.type, params.name), remove, add),
    );
    return { bindings: result.map(shown) };
  }),
  endpoint('GET', `${UC}/workspace-bindings/catalogs/:name`, {}, (caller, { params: { name } }) =>
    read(caller, ({ viewer, state }) => olderReply(bindingsOf(state, viewer.find({ kind: 'CATALOG', name })))),
  ),
  endpoint(
    'PATCH',
    `${UC}/workspace-bindings/catalogs/:name`,
    { body: olderChanges },
    async (caller, { params, body }) => {
      const catalog = { kind: 'CATALOG', name: params.name };
      const { result } = await write(caller, (draft) => {
        // This call cannot say read-only, so it must not widen a binding that is.
        const limited = bindingsOf(draft.state, draft.viewer().find(catalog)).filter(({ readOnly }) => readOnly);
        const limitedIds = new Set(limited.map(({ workspaceId }) => workspaceId));
        const add = (body.assign_workspaces ?? []).map((id) => ({ workspaceId: id, readOnly: limitedIds.has(id) }));
        return rebind(draft, catalog, body.unassign_workspaces ?? [], add);
      });
      return olderReply(result);
    },
  ),
];
