import fc from 'fast-check';
import { expect, test } from 'vitest';
import { surveyImpact } from '@/lib/access/survey';
import { caveatsForReach } from '@/lib/evaluator/caveats';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { placeNamed } from '@/lib/evaluator/place';
import { reach, reachInRuns } from '@/lib/evaluator/reach/reach';
import { Subject } from '@/lib/evaluator/subject';
import { whoCan } from '@/lib/evaluator/who-can';
import { Dice, runs } from './testing/dice';
import { ADMIN_ID, MidWorld } from './testing/mid-world';
import { changesBetween, contextIn, settings, stateOf, viewerOf } from './testing/real';
import { actionsOn } from './testing/reference/table';
import { can } from './testing/reference/using';
import { fullName, label, principalById } from './testing/reference/world';
import { expectSame, Tally } from './testing/tally';

const PRIVILEGES = [
  'SELECT',
  'MODIFY',
  'WRITE VOLUME',
  'REFRESH',
  'APPLY TAG',
  'USE SCHEMA',
  'MANAGE',
  'READ METADATA',
];
const peopleIn = (world) => world.principal.filter(({ kind }) => kind !== 'GROUP');
const keyOf = (person, privilege, object) => `${person.id} ${privilege} ${object.id}`;

/** Every yes, once checks, who-can and reach agree on them all and the reference on a sample. */
function agreedAccess({ state, world }, workspaceId, dice, met) {
  const context = contextIn(state.fork(), world, workspaceId);
  const people = peopleIn(world);
  const allowed = new Set();
  const reachable = [];
  for (const object of world.securable) {
    // Who-can below starts from the object, so that a kept place is held to the grants themselves.
    const place = placeNamed(context.state, { kind: object.kind, name: fullName(world, object) });
    for (const privilege of actionsOn(world, object)) {
      const able = people.filter((person) => new Subject(context, person).canAt(privilege, place));
      const about = () => `${privilege} on ${label(world, object)} in ${workspaceId}`;
      expectSame(new Set(whoCan(context, privilege, object)), new Set(able), about);
      for (const person of able) {
        allowed.add(keyOf(person, privilege, object));
        if (PRIVILEGES.includes(privilege)) reachable.push(keyOf(person, privilege, object));
      }
      if (!dice.chance(0.04)) continue;
      const principal = dice.pick(people);
      expectSame(able.includes(principal), can({ world, principal, workspaceId }, privilege, object), about);
      expectSame([place.object, lookUpPrincipal(state, principal.name)], [object, principal], about);
      met.add(able.includes(principal) ? 'yes' : 'no');
    }
  }
  const reached = people.flatMap((person) =>
    PRIVILEGES.flatMap((privilege) =>
      reach(new Subject(context, person), privilege).map((object) => keyOf(person, privilege, object)),
    ),
  );
  expectSame(reached.sort(), reachable.sort(), () => `reach in ${workspaceId}`);
  const viewer = viewerOf(context.state, { world, principal: principalById(world, ADMIN_ID), workspaceId });
  for (const person of people) {
    const runs = reachInRuns(new Subject(context, person), 'SELECT');
    const oneByOne = runs.flat().map((object) => [object]);
    const caveats = caveatsForReach(viewer, 'SELECT', runs);
    expectSame(caveats, caveatsForReach(viewer, 'SELECT', oneByOne), () => `the caveats of ${person.name}`);
    if (caveats.length > 0) met.add('caveat');
  }
  return allowed;
}

function countsBetween(was, is) {
  const onlyIn = (here, there) => [...here].filter((key) => !there.has(key)).map((key) => key.split(' '));
  const [gains, losses] = [onlyIn(is, was), onlyIn(was, is)];
  const distinct = (rows, column) => new Set(rows.map((row) => row.at(column))).size;
  return {
    principalsGaining: distinct(gains, 0),
    principalsLosing: distinct(losses, 0),
    objectsAffected: distinct([...gains, ...losses], -1),
  };
}

test('among hundreds of tables, checks, who-can, reach and previews agree while forks and their bases change', async () => {
  const met = new Tally();
  const rolls = fc.noShrink(fc.noBias(fc.array(fc.nat(999_999), { minLength: 5003, maxLength: 5003 })));
  const property = fc.asyncProperty(rolls, async (numbers) => {
    const dice = new Dice(numbers);
    const maker = new MidWorld(dice);
    let before = { state: stateOf(maker.world), world: maker.world };
    let was = agreedAccess(before, null, dice, met);
    for (const edit of maker.edits) {
      edit();
      const changes = changesBetween(before.world, maker.world);
      const [changing, still] = dice.pick([
        [before.state, before.state.fork()],
        [before.state.fork(), before.state],
      ]);
      changing.apply(changes);
      const after = { state: changing, world: maker.world };
      before = { ...before, state: still };

      // Whatever either side works out must not reach the other, whichever asks first.
      const askBefore = () => agreedAccess(before, dice.pick(settings(before.world)), dice, met);
      const asksFirst = dice.chance(0.5);
      if (asksFirst) askBefore();
      const is = agreedAccess(after, null, dice, met);
      if (!asksFirst) askBefore();

      const viewers = [before, after].map(({ state, world }) =>
        viewerOf(state, { world, principal: principalById(world, ADMIN_ID), workspaceId: null }),
      );
      const counts = countsBetween(was, is);
      expect(await surveyImpact(...viewers, changes)).toMatchObject(counts);
      if (counts.objectsAffected > 0) met.add('mattered');
      [before, was] = [after, is];
    }
  });
  await fc.assert(property, runs(1));
  expect(Math.min(met.of('yes'), met.of('no'))).toBeGreaterThan(200);
  expect(met.of('caveat')).toBeGreaterThan(8);
  expect(met.of('mattered')).toBeGreaterThan(8);
});
