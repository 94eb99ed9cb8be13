import { z } from 'zod';
import { requestPolicy } from '@/lib/commands/details';
import { runCommand } from '@/lib/commands/run';
import { objectRef } from '@/lib/commands/schema';
import { fail } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';
import { read, write, type Caller, type Reader } from '@/lib/gate/gate';
import type { WebhookFormat } from '@/lib/notifications/formats';
import { listWebhooks, type WebhookChoice } from '@/lib/notifications/webhook-list';
import { describePolicy, NO_POLICY } from '@/lib/requests/policy';
import { endpoint, type Endpoint } from '../endpoint';
import { refFrom, securableOf } from '../securable-type';
import { maskQuery } from './update-mask';

const BASE = '/api/3.0/rfa/destinations';
const MAX_OF_A_SORT = 5;

const TYPE_OF_FORMAT: Record<WebhookFormat, string> = {
  slack: 'SLACK',
  teams: 'MICROSOFT_TEAMS',
  generic: 'GENERIC_WEBHOOK',
};

export const securableField = z.object({ type: z.string().max(255), full_name: objectRef.shape.name });

const destination = z.object({
  special_destination: z.null({ error: 'Cannot be assigned: owners are always told' }).optional(),
  destination_type: z.enum(['EMAIL', 'URL', ...Object.values(TYPE_OF_FORMAT)]),
  destination_id: z.string().max(2048),
});
type Destination = z.output<typeof destination>;

const updateBody = z.object({ securable: securableField, destinations: z.array(destination).nullish() });
const updateQuery = maskQuery('destinations', 'securable', 'securable_type', 'full_name');

/** The nearest destinations. Of an object that the reader does not see it says the same whether or not there is one. */
export async function destinationsOf(reader: Reader, ref: ObjectRef, webhooks: WebhookChoice[]): Promise<object> {
  const securable = securableOf(reader.state, ref);
  const subject = { securable, securable_type: securable.type, full_name: securable.full_name };
  const level = reader.viewer.tryFind(ref) ? (await describePolicy(reader, ref)).destinations : 'hidden';
  if (level === null || level === 'hidden') {
    return { ...subject, destinations: [], are_any_destinations_hidden: level === 'hidden' };
  }
  const destinations: Destination[] = [
    ...level.policy.emails.map((email) => ({ destination_type: 'EMAIL', destination_id: email })),
    ...webhooks
      .filter(({ id }) => level.policy.webhooks.includes(id))
      .map(({ id, format }) => ({ destination_type: TYPE_OF_FORMAT[format], destination_id: id })),
  ];
  return {
    ...subject,
    destinations,
    destination_source_securable: securableOf(reader.state, level.on),
    are_any_destinations_hidden: false,
  };
}

function getDestinations(caller: Caller, ref: ObjectRef): Promise<object> {
  return read(caller, async (reader) => {
    reader.viewer.find(ref);
    return destinationsOf(reader, ref, (await listWebhooks(reader)).items);
  });
}

function webhookFor(
  { destination_type: type, destination_id: wanted }: Destination,
  webhooks: WebhookChoice[],
): string {
  if (type === 'URL') fail('INVALID', 'A URL cannot be a destination, since requests are decided in Grantline.');
  const ofType = webhooks.filter(({ format }) => TYPE_OF_FORMAT[format] === type);
  const found = ofType.find(({ id }) => id === wanted) ?? ofType.find(({ name }) => name === wanted);
  return found?.id ?? fail('INVALID', `No registered webhook of type ${type} has the id or name '${wanted}'.`);
}

function emailFor({ destination_id: email }: Destination): string {
  const isEmail = requestPolicy.shape.emails.element.safeParse(email).success;
  return isEmail ? email : fail('INVALID', `'${email}' is not an e-mail address.`);
}

async function setDestinations(caller: Caller, object: ObjectRef, destinations: Destination[]): Promise<void> {
  const registered = (await read(caller, listWebhooks)).items;
  const isEmail = ({ destination_type }: Destination): boolean => destination_type === 'EMAIL';
  const emails = [...new Set(destinations.filter(isEmail).map(emailFor))];
  const external = destinations.filter((each) => !isEmail(each));
  const webhooks = [...new Set(external.map((each) => webhookFor(each, registered)))];
  if (Math.max(emails.length, webhooks.length) > MAX_OF_A_SORT) {
    fail('INVALID', `Give at most ${MAX_OF_A_SORT} e-mail addresses and ${MAX_OF_A_SORT} other destinations.`);
  }
  await write(caller, async (draft) => {
    const { policy = NO_POLICY } = await draft.details(draft.viewer().find(object).id);
    await runCommand(draft, { type: 'setPolicy', object, policy: { ...policy, emails, webhooks } });
  });
}

export const destinationEndpoints: Endpoint[] = [
  endpoint('GET', `${BASE}/:type/:name`, {}, (caller, { params }) =>
    getDestinations(caller, refFrom(caller.store, params.type, params.name)),
  ),
  endpoint('PATCH', BASE, { query: updateQuery, body: updateBody }, async (caller, { query, body }) => {
    const ref = refFrom(caller.store, body.securable.type, body.securable.full_name);
    if (!query.update_mask.includes('destinations')) fail('INVALID', 'update_mask must name destinations.');
    await setDestinations(caller, ref, body.destinations ?? []);
    return getDestinations(caller, ref);
  }),
];
