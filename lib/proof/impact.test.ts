import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Impact } from '@/lib/evaluator/impact/impact';
import { moves, runs } from './testing/dice';
import { HOUR, randomWorld } from './testing/random-world';
import { changesBetween, contextIn, metastoreOf, play, settings, stateOf } from './testing/real';
import { accessChanges } from './testing/reference/difference';
import { label, objectById } from './testing/reference/world';
import { expectSame, Tally } from './testing/tally';

async function expectTrueImpact(before, after, workspaceId, met) {
  const changes = changesBetween(before, after);
  const lapsed = before.grant.filter(({ expiresAt }) => expiresAt > before.now && expiresAt <= after.now);
  const state = stateOf(before);
  const real = await state.withFork(async (fork) => {
    fork.apply(changes);
    const impact = await Impact.of(
      contextIn(state, before, workspaceId),
      contextIn(fork, after, workspaceId),
      changes,
      {
        lapsed,
      },
    );
    return [...impact.sets()].flatMap(({ objects, differences }) =>
      differences.flatMap(({ privilege, roster, gaining, losing }) =>
        Object.entries({ gains: gaining, loses: losing }).flatMap(([verb, crowd]) =>
          roster
            .peopleIn(crowd.toCrowd())
            .flatMap(({ id }) => objects.map((object) => `${verb} ${id} ${privilege} ${object.id}`)),
        ),
      ),
    );
  });
  const right = accessChanges(before, after, workspaceId);
  const legend = () => after.securable.map(({ id }) => `${id}: ${label(after, objectById(after, id))}`).join('\n');
  expectSame(
    real.sort(),
    right
      .map(({ change, principal, privilege, object }) => `${change} ${principal.id} ${privilege} ${object.id}`)
      .sort(),
    () => `${JSON.stringify(changes)} in ${workspaceId}\n${legend()}`,
  );
  for (const change of new Set(right.map((row) => row.change))) met.add(change);
}

test('the impact of one command is the difference between all answers before and after it', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(30), fc.nat(), async (world, script, place) => {
    for await (const { before, after, changes } of play(metastoreOf(world), world, script)) {
      if (changes.length > 0)
        await expectTrueImpact(before, after, settings(before).at(place % settings(before).length), met);
    }
  });
  await fc.assert(property, runs(40));
  expect(Math.min(met.of('gains'), met.of('loses'))).toBeGreaterThan(20);
});

test('so is the impact of many commands together, with grants that end meanwhile', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(30), fc.constantFrom(0, HOUR), async (world, script, wait) => {
    let last = world;
    for await (const { after } of play(metastoreOf(world), world, script)) last = after;
    for (const workspaceId of settings(world))
      await expectTrueImpact(world, { ...last, now: world.now + wait }, workspaceId, met);
  });
  await fc.assert(property, runs(40));
  expect(Math.min(met.of('gains'), met.of('loses'))).toBeGreaterThan(20);
});
