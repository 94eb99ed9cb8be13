import { z } from 'zod';
import { runCommand } from '@/lib/commands/run';
import { enforce, refusalToCreateWorkspace, refusalToRevoke } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';
import { read, write } from '@/lib/gate/gate';
import { UC } from '@/lib/wire/names';
import { endpoint, type Endpoint } from '../endpoint';
import { pageQuery } from '../paging';
import { metastoreUuid, refFrom } from '../securable-type';
import { replyIfWaiting } from '../waiting';
import { NO_WORKSPACE, workspaceWithId } from './workspace-id';

const ONLY_ONE = 'A Grantline server holds exactly one metastore';

function metastoreIn(state: State): Record<string, string | undefined> {
  const { name, ownerId } = state.securable(METASTORE_ID);
  return {
    metastore_id: metastoreUuid(state),
    name: name || 'metastore',
    owner: ownerId === null ? undefined : state.principal(ownerId).name,
    privilege_model_version: '1.0',
  };
}

const updateBody = z.object({ owner: z.string().nullish(), new_name: z.string().nullish() });
const assignmentBody = z.object({ metastore_id: z.string().nullish() });

/** Every workspace has the one metastore from the start, so assigning it only confirms that. */
function assignment(method: 'PUT' | 'PATCH'): Endpoint {
  return endpoint(method, `${UC}/workspaces/:id/metastore`, { body: assignmentBody }, (caller, { params, body }) =>
    read(caller, ({ viewer, state }) => {
      enforce(refusalToCreateWorkspace(viewer));
      refFrom(caller.store, 'METASTORE', body.metastore_id ?? metastoreUuid(state));
      if (params.id !== String(NO_WORKSPACE)) workspaceWithId(state, params.id);
    }),
  );
}

export const metastoreEndpoints: Endpoint[] = [
  endpoint('GET', `${UC}/metastore_summary`, {}, (caller) => read(caller, ({ state }) => metastoreIn(state))),
  endpoint('GET', `${UC}/metastores`, { query: z.object(pageQuery) }, (caller) =>
    read(caller, ({ state }) => ({ metastores: [metastoreIn(state)] })),
  ),
  endpoint('GET', `${UC}/metastores/:id`, {}, (caller, { params }) => {
    refFrom(caller.store, 'METASTORE', params.id);
    return read(caller, ({ state }) => metastoreIn(state));
  }),
  endpoint('PATCH', `${UC}/metastores/:id`, { body: updateBody }, async (caller, { params, body }) => {
    const object = refFrom(caller.store, 'METASTORE', params.id);
    const written = await write(caller, async (draft) => {
      enforce(refusalToRevoke(draft.viewer(), draft.state.securable(METASTORE_ID)));
      if (body.new_name && body.new_name !== metastoreIn(draft.state).name) {
        fail('INVALID', 'The metastore cannot be renamed. Only its owner can be changed.');
      }
      if (body.owner) await runCommand(draft, { type: 'setOwner', object, owner: body.owner });
      return metastoreIn(draft.state);
    });
    return (await replyIfWaiting(caller, written, ({ state }) => metastoreIn(state))) ?? written.result;
  }),
  endpoint('POST', `${UC}/metastores`, {}, ({ store }) =>
    fail('INVALID', `${ONLY_ONE}, so no other can be created. Its id is ${metastoreUuid(store)}.`),
  ),
  endpoint('DELETE', `${UC}/metastores/:id`, {}, () => fail('INVALID', `${ONLY_ONE}, which cannot be deleted.`)),
  endpoint('GET', `${UC}/current-metastore-assignment`, {}, (caller) =>
    read(caller, ({ viewer }) => ({
      metastore_id: metastoreUuid(viewer.state),
      workspace_id: viewer.context.workspace?.id ?? NO_WORKSPACE,
      default_catalog_name: 'main',
    })),
  ),
  assignment('PUT'),
  assignment('PATCH'),
  endpoint('DELETE', `${UC}/workspaces/:id/metastore`, {}, () =>
    fail('INVALID', `${ONLY_ONE}, and no workspace can be without it.`),
  ),
];
