/** Every object here gets a name that nothing else has or had, so that a reply that names it can be caught. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { queries } from '@/lib/console/queries';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { read } from '@/lib/gate/gate';
import { RELATIONS } from '@/lib/overview/relations';
import { createRequest } from '@/lib/requests/ask';
import { startReview } from '@/lib/reviews/start';
import { Dice, moves, runs } from './testing/dice';
import { randomWorld } from './testing/random-world';
import { authorOf, everyAsker, whoAndWhere } from './testing/real';
import { identities } from './testing/reference/holding';
import { readsMetadata } from './testing/reference/managing';
import { sees, seesAllGrants } from './testing/reference/seeing';
import { actionsOn } from './testing/reference/table';
import { can } from './testing/reference/using';
import { fullName, levels, liveGrants, metastore, objectById } from './testing/reference/world';
import { StoredWorld } from './testing/stored';
import { expectSame, Tally } from './testing/tally';

const MARKED_NAME = /marked\d+/g;

function withMarkedNames(world) {
  const mark = (object) => (object.kind === 'METASTORE' ? object : { ...object, name: `marked${object.id}` });
  return { ...world, securable: world.securable.map(mark) };
}

function markingNewNames() {
  let serial = 1000;
  return ({ actor, command }) => {
    const field = command.type === 'rename' ? 'to' : command.type === 'create' && !command.orReplace ? 'name' : null;
    return {
      actor,
      command: field ? { ...command, [field]: command[field].replace(/[^.]*$/, `marked${serial++}`) } : command,
    };
  };
}

/** A dropped object is known to whoever can read the metadata of its nearest surviving container. */
function mayKnow(asker, world, object) {
  const survivor =
    levels(world, object)
      .map(({ id }) => objectById(asker.world, id))
      .findLast(Boolean) ?? metastore(asker.world);
  return survivor.id === object.id ? sees(asker, survivor) : readsMetadata(asker, survivor);
}

/** The listings that may name what their reader does not otherwise see. */
function listedDespiteHiding(asker, query, worlds) {
  const { world } = asker;
  const sharings = worlds.flatMap((each) =>
    each.grant.flatMap(({ securableId, granteeId }) => {
      const [share, recipient] = [objectById(each, securableId), objectById(each, granteeId)];
      return recipient
        ? { share: objectById(world, share.id) ?? share, recipient: objectById(world, recipient.id) ?? recipient }
        : [];
    }),
  );
  const listed = sharings.flatMap(({ share, recipient }) => [
    ...(seesAllGrants(asker, share) ? [recipient] : []),
    ...(query === 'related' && sees(asker, recipient) ? [share] : []),
  ]);
  if (query === 'holdings') {
    listed.push(
      ...world.securable.filter((object) =>
        liveGrants(world, object).some(({ granteeId }) => identities(asker).includes(granteeId)),
      ),
    );
  }
  if (query === 'related' && can(asker, 'USE SHARE', metastore(world))) {
    listed.push(...world.link.filter(({ kind }) => kind === 'ASSET').map(({ toId }) => objectById(world, toId)));
  }
  const ids = listed.flatMap((object) => levels(world, object)).map(({ id }) => id);
  return worlds.flatMap(({ securable }) => securable.filter(({ id }) => ids.includes(id)).map(({ name }) => name));
}

/** A replaced view passes its name on, so a name is known if any object that had it is. */
function knownNames(asker, worlds) {
  const everyVersion = new Map(worlds.flatMap((world) => world.securable.map((object) => [object, world])));
  return [...everyVersion].filter(([object, world]) => mayKnow(asker, world, object)).map(([{ name }]) => name);
}

/** Fills in whatever fields the query's schema has. */
function randomInput(dice, schema, asker, { revisions }, requestIds) {
  const { revision, world } = dice.chance(0.5) ? revisions.at(-1) : dice.pick(revisions);
  const known = world.securable.filter((object) => mayKnow(asker, world, object));
  const audited = known.filter(
    ({ id }) => objectById(asker.world, id) && readsMetadata(asker, objectById(asker.world, id)),
  );
  const object = dice.mostly(dice.pick([known, audited]), world.securable);
  const ref = { kind: object.kind, name: fullName(world, object) };
  const privilege = dice.maybe(actionsOn(world, object)) ?? 'SELECT';
  const principal = dice.chance(0.4) ? asker.principal.name : dice.pick(world.principal).name;
  const isAboutObject = 'kind' in schema.shape;
  const required = {
    ...ref,
    name: isAboutObject ? ref.name : principal,
    privilege,
    privileges: [privilege],
    other: principal,
    q: 'marked',
    revision,
    fromRevision: revision,
    id: dice.maybe(requestIds) ?? 'none',
    relation: dice.pick(Object.keys(RELATIONS)),
  };
  const offered = { ...required, principal, parent: ref };
  const input = {};
  for (const [field, type] of Object.entries(schema.shape)) {
    const choices = (type.def.innerType ?? type).options;
    const value = choices && typeof choices[0] === 'string' ? dice.pick(choices) : offered[field];
    const isOptional = type.safeParse(undefined).success && field !== 'fromRevision';
    const isGiven = field === 'name' ? !isAboutObject || 'kind' in input : !isOptional || dice.chance(0.5);
    if (value !== undefined && isGiven) input[field] = value;
  }
  return input;
}

const orRefusal = (work) => work.catch((error) => (isGrantlineError(error) ? error.message : Promise.reject(error)));

const callerOf = (store, asker) => ({ store, ...authorOf(asker) });

/** A review of each catalog that has grants, with the grants in it. The metastore may have no admin to start one. */
async function startReviews(store, world) {
  const admin = callersIn(world).find((asker) => asker.workspaceId === null && can(asker, 'MANAGE', metastore(world)));
  for (const { kind, name } of admin ? world.securable.filter(({ kind }) => kind === 'CATALOG') : [])
    await orRefusal(startReview(callerOf(store, admin), { kind, name, due: store.now() + 1 }));
  return store.db.reviewItem.findMany({ orderBy: { grantId: 'asc' } });
}

/** Takes every change of access after the first revision for drift, and gives the ids. */
async function markAsDrift(store) {
  const rows = await store.db.change.findMany({
    where: { revisionId: { gt: 1 }, type: { in: ['grant', 'membership', 'securable'] } },
  });
  const data = rows.map(({ revisionId, position, securableId }, index) => ({
    ...{ id: index + 1, revision: revisionId, position, count: 1, securableId },
    ...{ since: 0, until: 1, status: 'open' },
  }));
  await store.transaction((tx) => tx.drift.createMany({ data }));
  return data.map(({ id }) => id);
}

/** A failed part for each grant of the first world, as if anyone had decided it then. Its note has the present name. */
async function fillOutbox(store, first, world, askers) {
  const decided = first.grant.map(({ securableId, granteeId, privilege }, index) => {
    const object = objectById(first, securableId);
    const name = fullName(first, object);
    const present = objectById(world, securableId);
    const principalName = (objectById(first, granteeId) ?? first.principal.find(({ id }) => id === granteeId)).name;
    return {
      ...{ intentId: `${index}`, action: index % 2 ? 'grant' : 'revoke', securableId, principalId: granteeId },
      ...{
        privilege: index % 4 === 1 ? 'APPLY TAG' : privilege,
        objectKind: object.kind,
        objectName: name,
        principalName,
      },
      ...{ deciderIds: '[]', status: 'failed', attempts: 1, note: present ? fullName(world, present) : name },
    };
  });
  const actorOf = (index) => askers[index % askers.length].principal.id;
  await store.transaction(async (tx) => {
    const intents = decided.map((_, index) => ({ id: `${index}`, createdAt: 0, actorId: actorOf(index), door: 'api' }));
    await tx.intent.createMany({ data: intents });
    await tx.intentPart.createMany({ data: decided });
  });
  return decided.map(({ objectName, principalName }, index) => ({ by: actorOf(index), objectName, principalName }));
}

const callersIn = (world) =>
  everyAsker(world).filter(({ principal }) => principal.active && principal.kind !== 'GROUP');

test('no reply of any console query, about the present or the past, names an object hidden from the caller', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(
    randomWorld.map(withMarkedNames),
    moves(30, 10),
    moves(24, 24),
    (first, script, askings) =>
      StoredWorld.open(first, async (stored) => {
        const { store } = stored;
        const requestIds = [];
        for (const dice of askings.slice(0, 6).map((rolls) => new Dice(rolls))) {
          const asker = dice.pick(callersIn(first));
          const input = { ...randomInput(dice, queries.requestDraft.input, asker, stored, []), reason: 'For a report' };
          const made = await orRefusal(createRequest(callerOf(store, asker), input));
          if (made.id) requestIds.push({ id: made.id, by: asker.principal.id, name: input.name });
        }
        const reviewed = await startReviews(store, first);
        const marking = markingNewNames();
        for (const rolls of script) await stored.attempt(rolls, marking);
        const driftIds = await markAsDrift(store);
        const decided = await fillOutbox(store, first, stored.world, callersIn(stored.world));

        const worlds = stored.revisions.map(({ world }) => world);
        for (const dice of askings.map((rolls) => new Dice(rolls))) {
          const asker = dice.pick(callersIn(stored.world));
          const known = knownNames(asker, worlds);
          const knownAnywhere = knownNames({ ...asker, workspaceId: null }, worlds);
          const hasSecrets = stored.world.securable.some(({ name }) => !known.includes(name));
          for (const [query, { input: schema, run }] of Object.entries(queries)) {
            const input = randomInput(
              dice,
              schema,
              asker,
              stored,
              requestIds.map(({ id }) => id),
            );
            const item = query.startsWith('review') && dice.maybe(reviewed);
            if ('id' in input && item) input.id = item.reviewId;
            if (query === 'driftImpact') input.id = dice.maybe(driftIds) ?? 1;
            if ('grantId' in schema.shape) input.grantId = item ? item.grantId : 0;
            const reply = await orRefusal(read(callerOf(store, asker), (reader) => run(reader, schema.parse(input))));
            const kept = query.startsWith('request') ? requestIds : /^(outbox|handOver)$/.test(query) ? decided : [];
            const own = kept.filter(({ by }) => by === asker.principal.id);
            const typed = JSON.stringify([input, own]).match(MARKED_NAME) ?? [];
            const named = (JSON.stringify(reply).match(MARKED_NAME) ?? []).filter((name) => !typed.includes(name));
            // A request, a leaver or the outbox is not tied to the workspace that it is read from.
            const unknown = named.filter(
              (name) => !(/^(request|leaver|outbox|handOver)/.test(query) ? knownAnywhere : known).includes(name),
            );
            const listed = unknown.length > 0 ? listedDespiteHiding(asker, query, worlds) : [];
            expectSame(
              unknown.filter((name) => !listed.includes(name)),
              [],
              () => `${whoAndWhere(asker)}: ${query} ${JSON.stringify([input, reply])}`,
            );
            if (typeof reply !== 'string') met.add(query);
            if (query === 'outbox' && reply.items?.length > 0) met.add('parts');
            if (query === 'handOver' && reply.sql) met.add('SQL');
            if (hasSecrets && named.length > 0) met.add('had something to hide');
          }
        }
      }),
  );
  await fc.assert(property, { ...runs(4), endOnFailure: true });
  expect(met.never([...Object.keys(queries), 'parts', 'SQL'])).toEqual([]);
  expect(met.of('had something to hide')).toBeGreaterThan(100);
});
