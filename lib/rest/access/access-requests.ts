import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { Principal, PrincipalKind } from '@/lib/evaluator/facts';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read } from '@/lib/gate/gate';
import { listWebhooks } from '@/lib/notifications/webhook-list';
import { createRequests } from '@/lib/requests/ask';
import { requestDraftInput } from '@/lib/requests/form';
import { endpoint, type Endpoint } from '../endpoint';
import { refFrom } from '../securable-type';
import { destinationsOf, securableField } from './destinations';

const MAX_PRINCIPALS = 30;
const MAX_SECURABLES = 30;
const MAX_COMMENT_LENGTH = 200;
const NO_COMMENT = 'Asked through the API, without a comment.';

const PRINCIPAL_TYPES: Record<PrincipalKind, string> = {
  USER: 'USER_PRINCIPAL',
  GROUP: 'GROUP_PRINCIPAL',
  'SERVICE PRINCIPAL': 'SERVICE_PRINCIPAL',
};

const wireRequest = z.object({
  behalf_of: z.object({ id: z.string().max(64).nullish(), principal_type: z.string().max(64).nullish() }).nullish(),
  comment: z
    .string()
    .max(MAX_COMMENT_LENGTH)
    .regex(/^[ -~]*$/, 'May hold only ASCII letters, digits, punctuation and spaces')
    .nullish(),
  securable_permissions: z
    .array(z.object({ securable: securableField, permissions: requestDraftInput.shape.privileges }))
    .min(1)
    .max(MAX_SECURABLES),
});
type WireRequest = z.output<typeof wireRequest>;

const batchBody = z.object({ requests: z.array(wireRequest).min(1).max(MAX_PRINCIPALS) });

interface Ask {
  beneficiary: Principal;
  reason: string;
  wishes: { ref: ObjectRef; privileges: string[] }[];
}

function beneficiaryOf(viewer: Viewer, { behalf_of }: WireRequest): Principal {
  const { id, principal_type: type } = behalf_of ?? {};
  const found = id ? viewer.state.principals.get(Number(id)) : viewer.principal;
  if (found && (!type || type === PRINCIPAL_TYPES[found.kind])) return found;
  return fail('PRINCIPAL_NOT_FOUND', `No ${type ?? 'principal'} has the id '${id ?? viewer.principal.id}'.`);
}

function requireEachOnce(names: string[]): void {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) fail('INVALID', `The request names ${repeated} twice.`);
}

function askOf(viewer: Viewer, request: WireRequest): Ask {
  const wishes = request.securable_permissions.map(({ securable, permissions }) => ({
    ref: refFrom(viewer.state, securable.type, securable.full_name),
    privileges: permissions,
  }));
  requireEachOnce(wishes.map(({ ref }) => inWords(ref).toLowerCase()));
  return { beneficiary: beneficiaryOf(viewer, request), reason: request.comment?.trim() || NO_COMMENT, wishes };
}

/** Each securable of each principal becomes one request in the inbox. */
export const accessRequestEndpoints: Endpoint[] = [
  endpoint('POST', '/api/3.0/rfa/requests', { body: batchBody }, async (caller, { body }) => {
    const asks = await read(caller, ({ viewer }) => body.requests.map((request) => askOf(viewer, request)));
    requireEachOnce(asks.map(({ beneficiary }) => beneficiary.name));
    await createRequests(
      caller,
      asks.flatMap(({ beneficiary, reason, wishes }) =>
        wishes.map(({ ref, privileges }) => ({ ...ref, privileges, principal: beneficiary.name, reason })),
      ),
    );
    return read(caller, async (reader) => {
      const webhooks = (await listWebhooks(reader)).items;
      const responses = asks.map(async ({ beneficiary: { id, kind }, wishes }) => ({
        behalf_of: { id: String(id), principal_type: PRINCIPAL_TYPES[kind] },
        request_destinations: await Promise.all(wishes.map(({ ref }) => destinationsOf(reader, ref, webhooks))),
      }));
      return { responses: await Promise.all(responses) };
    });
  }),
];
