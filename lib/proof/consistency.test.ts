import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain } from '@/lib/evaluator/explain';
import { placeOf } from '@/lib/evaluator/place';
import { reach } from '@/lib/evaluator/reach/reach';
import { cutsFor } from '@/lib/evaluator/remedies';
import { Subject } from '@/lib/evaluator/subject';
import { Viewer } from '@/lib/evaluator/viewer';
import { whoCan } from '@/lib/evaluator/who-can';
import { runs } from './testing/dice';
import { randomWorld } from './testing/random-world';
import { contextIn, everyAsker, settings, stateOf, viewerOf, whoAndWhere } from './testing/real';
import { identities } from './testing/reference/holding';
import { actionsOn, askableOn, PRIVILEGES } from './testing/reference/table';
import { can } from './testing/reference/using';
import { label, objectById, objectNamed, principalNamed } from './testing/reference/world';
import { expectSame, Tally } from './testing/tally';

const everyQuestion = (world) =>
  world.securable.flatMap((object) => askableOn(world, object).map((privilege) => ({ privilege, object })));

test('can, explain, who can and reach give the same answers', () => {
  const met = new Tally();
  const property = fc.property(randomWorld, (world) => {
    const state = stateOf(world);
    for (const workspaceId of settings(world)) {
      const context = contextIn(state, world, workspaceId);
      const viewer = new Viewer(context, world.principal[0], { seesAll: true });
      const yeses = [];
      for (const { privilege, object } of everyQuestion(world)) {
        const about = () => `${privilege} on ${label(world, object)} in workspace ${workspaceId}`;
        const able = world.principal.filter((principal) => new Subject(context, principal).can(privilege, object));
        const explained = world.principal.filter((principal) => explain(viewer, principal, privilege, object).allowed);
        const people = able.filter(({ kind }) => kind !== 'GROUP').map(({ name }) => name);
        expectSame(explained, able, about);
        expectSame(
          whoCan(context, privilege, object).map(({ name }) => name),
          people.sort(),
          about,
        );
        met.add(people.length > 0 ? 'somebody' : 'nobody');
        if (!actionsOn(world, object).includes(privilege)) continue;
        yeses.push(...able.map((principal) => `${principal.name}: ${privilege} on ${label(world, object)}`));
      }
      const reached = world.principal.flatMap((principal) => {
        const subject = new Subject(context, principal);
        return PRIVILEGES.flatMap((privilege) =>
          reach(subject, privilege).map((object) => `${principal.name}: ${privilege} on ${label(world, object)}`),
        );
      });
      expectSame(reached.sort(), yeses.sort(), () => `reach in workspace ${workspaceId}`);
    }
  });
  fc.assert(property, runs(20));
  expect(Math.min(met.of('somebody'), met.of('nobody'))).toBeGreaterThan(1000);
});

test('a yes has a true route for each requirement, and a fix is enough and has no grant to spare', () => {
  const met = new Tally();
  const property = fc.property(randomWorld, (world) => {
    const state = stateOf(world);
    for (const asker of everyAsker(world)) {
      const viewer = viewerOf(state, asker);
      const ownNames = identities(asker).map((id) => world.principal.find((other) => other.id === id).name);
      for (const { privilege, object } of everyQuestion(world)) {
        const about = () => `${whoAndWhere(asker)}: ${privilege} on ${label(world, object)}`;
        const { allowed, requirements, routes, fix } = explain(viewer, asker.principal, privilege, object);
        const strangers = routes.filter(({ chain }) => !ownNames.includes(chain.at(-1).name));
        expectSame(strangers, [], about);
        if (allowed)
          expectSame(
            requirements.filter((need) => need.routes.length === 0),
            [],
            about,
          );
        // Outside its workspace, a grant to a workspace's group counts for nothing.
        if (!fix || asker.principal.workspaceId !== null) continue;

        const rows = fix.grants.map((grant) => ({
          securableId: objectNamed(world, [grant.object.kind], grant.object.name).id,
          granteeId: principalNamed(world, grant.principal).id,
          privilege: grant.privilege,
          expiresAt: null,
        }));
        const canWith = (added) =>
          can({ ...asker, world: { ...world, grant: [...world.grant, ...added] } }, privilege, object);
        const spare = rows.filter((row) => canWith(rows.filter((other) => other !== row)));
        expectSame({ enough: canWith(rows), spare }, { enough: true, spare: [] }, about);
        met.add('fix');
      }
    }
  });
  fc.assert(property, runs(10));
  expect(met.of('fix')).toBeGreaterThan(1000);
});

test('there is a way to take away whatever someone can do, and each way offered does it', () => {
  const met = new Tally();
  const without = (world, { grants, memberships, owned }) => ({
    ...world,
    grant: world.grant.filter((row) => !grants.includes(row)),
    membership: world.membership.filter((row) => !memberships.includes(row)),
    securable: world.securable.map((row) => (owned.includes(row) ? { ...row, ownerId: null } : row)),
  });
  const property = fc.property(randomWorld, (world) => {
    const state = stateOf(world);
    for (const asker of everyAsker(world).filter(({ principal }) => principal.kind !== 'GROUP')) {
      for (const { privilege, object } of everyQuestion(world).filter((each) =>
        can(asker, each.privilege, each.object),
      )) {
        const cuts = cutsFor(
          contextIn(state, world, asker.workspaceId),
          asker.principal,
          privilege,
          placeOf(state, object),
        );
        const idle = cuts.filter((cut) => {
          const after = without(world, cut);
          return can({ ...asker, world: after }, privilege, objectById(after, object.id));
        });
        expectSame(
          [cuts.length > 0, idle],
          [true, []],
          () => `${whoAndWhere(asker)}: ${privilege} on ${label(world, object)}`,
        );
        met.add('asked');
      }
    }
  });
  fc.assert(property, runs(15));
  expect(met.of('asked')).toBeGreaterThan(1000);
});
