import { unescape } from 'node:querystring';
import { fail } from '@/lib/evaluator/errors';
import { PRINCIPAL_KINDS, type Principal, type PrincipalKind } from '@/lib/evaluator/facts';
import { read, type Caller } from '@/lib/gate/gate';
import { readJsonBody } from '@/lib/http/body';
import { queryOf } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { inWorkspace, workspaceIdIn } from '@/lib/rest/workspace-header';
import { Directory } from './directory';
import { resourceTypes, schemas, serviceProviderConfig } from './discovery';
import { editsOfPatch, editsOfPost, editsOfPut } from './edits';
import { listQuery, listResources, projectionQuery } from './list';
import { createResource, deleteResource, updateResource } from './provision';
import { errorResponse, listOf, notServed, scimResponse } from './replies';
import { presenter, type View } from './resource';
import { RESOURCE_TYPES, type Resource } from './types';

const PATH = /^(\/api\/2\.0\/(?:preview|accounts\/[^/]+)\/scim\/v2)\/([^/]+)(?:\/([^/]+))?\/?$/;

interface Call {
  caller: Caller;
  request: Request;
  /** HEAD counts as GET. */
  method: string;
  /** The public address of the SCIM service. */
  base: string;
  id?: string;
}

function viewing<Result>({ caller, base }: Call, work: (view: View) => Promise<Result>): Promise<Result> {
  return read(caller, async ({ viewer, state, store }) =>
    work({ viewer, directory: await Directory.open(state, store.db), base }),
  );
}

function show(call: Call, find: (view: View) => Principal): Promise<Resource> {
  const projection = parseInput(projectionQuery, queryOf(call.request));
  return viewing(call, async (view) => {
    const principal = find(view);
    const profiles = await view.directory.profilesOf([principal]);
    return presenter(view, projection)(principal, profiles.get(principal.id));
  });
}

async function servePrincipals(call: Call, kind: PrincipalKind): Promise<Response | null> {
  const { caller, request, method, base, id } = call;
  const query = queryOf(request);
  const reply = { base, ...parseInput(projectionQuery, query) };
  if (id === undefined) {
    if (method === 'GET')
      return scimResponse(await viewing(call, (view) => listResources(view, kind, parseInput(listQuery, query))));
    if (method !== 'POST') return null;
    const created = await createResource(caller, kind, editsOfPost(await readJsonBody(request)), reply);
    return scimResponse(created, 201, { location: `${base}/${RESOURCE_TYPES[kind].endpoint}/${created.id as string}` });
  }
  switch (method) {
    case 'GET':
      return scimResponse(await show(call, ({ directory }) => directory.find(kind, id)));
    case 'PUT':
      return scimResponse(await updateResource(caller, kind, id, editsOfPut(kind, await readJsonBody(request)), reply));
    case 'PATCH': {
      const edits = editsOfPatch(await readJsonBody(request));
      // Adding one member should not send back all of them.
      if (kind !== 'GROUP' || reply.attributes)
        return scimResponse(await updateResource(caller, kind, id, edits, reply));
      await updateResource(caller, kind, id, edits, { base, attributes: 'id' });
      return new Response(null, { status: 204 });
    }
    case 'DELETE':
      await deleteResource(caller, kind, id);
      return new Response(null, { status: 204 });
    default:
      return null;
  }
}

async function serveMe(call: Call): Promise<Response> {
  const me = await show(call, ({ viewer }) => viewer.principal);
  // Clients read `Me` as a user, whatever holds the token.
  const headers = { 'x-databricks-org-id': String(Number(workspaceIdIn(call.request.headers))) };
  return scimResponse({ userName: me.applicationId, ...me }, 200, headers);
}

function serveDocuments(documents: Resource[], id: string | undefined): Response {
  if (id === undefined) return scimResponse(listOf(documents));
  return scimResponse(documents.find((document) => document.id === id) ?? fail('NOT_FOUND', `There is no '${id}'.`));
}

/** Null for a call that is not served. */
async function serveEndpoint(call: Call, endpoint: string): Promise<Response | null> {
  const { method, base, id } = call;
  const kind = PRINCIPAL_KINDS.find((each) => RESOURCE_TYPES[each].endpoint === endpoint);
  if (kind) return servePrincipals(call, kind);
  if (method !== 'GET') return null;
  if (endpoint === 'ResourceTypes') return serveDocuments(resourceTypes(base), id);
  if (endpoint === 'Schemas') return serveDocuments(schemas(base), id);
  if (id !== undefined) return null;
  if (endpoint === 'ServiceProviderConfig') return scimResponse(serviceProviderConfig(base));
  return endpoint === 'Me' ? serveMe(call) : null;
}

/** Answers one SCIM call, once `identify` has said whose it is. `site` is the server's public address. */
export async function serveScim(
  request: Request,
  identify: (headers: Headers) => Promise<Caller>,
  site: string,
): Promise<Response> {
  try {
    const caller = await inWorkspace(await identify(request.headers), request.headers);
    const { pathname } = new URL(request.url);
    const [, root = '', endpoint = '', id] = PATH.exec(pathname) ?? [];
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const call = { caller, request, method, base: site + root, id: id && unescape(id) };
    return (await serveEndpoint(call, endpoint)) ?? notServed(`${request.method} ${pathname}`);
  } catch (error) {
    return errorResponse(error);
  }
}
