import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '@/lib/access/check';
import { remediesQuestion } from '@/lib/access/remedies';
import { Dice, moves, runs } from './testing/dice';
import { randomWorld } from './testing/random-world';
import { changed, metastoreOf, perform, settings, viewerOf, whoAndWhere } from './testing/real';
import { accessChanges } from './testing/reference/difference';
import { readsMetadata } from './testing/reference/managing';
import { seesAllGrants } from './testing/reference/seeing';
import { actionsOn } from './testing/reference/table';
import { can } from './testing/reference/using';
import { fullName, label, objectById, principalById } from './testing/reference/world';
import { expectSame, Tally } from './testing/tally';

/** Someone who may ask about another's access, and the question. */
function randomCase(world, dice) {
  const workspaceId = dice.pick(settings(world));
  const people = world.principal.filter(({ kind }) => kind !== 'GROUP');
  const object = dice.pick(world.securable);
  const callers = people
    .map((principal) => ({ world, principal, workspaceId }))
    .filter((each) => readsMetadata(each, object));
  const caller = dice.maybe(dice.pick([callers, callers.filter(({ principal }) => principal.accountAdmin)]));
  const privilege = dice.maybe(actionsOn(world, object));
  return caller && privilege && { caller, asked: { ...caller, principal: dice.pick(people) }, privilege, object };
}

test('each remedy that the caller is told it may make goes through, and does what it says', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(30), async (world, script) => {
    const metastore = metastoreOf(world);
    for (const { caller, asked, privilege, object } of script
      .map((rolls) => randomCase(world, new Dice(rolls)))
      .filter(Boolean)) {
      const reader = { viewer: viewerOf(metastore.state, caller), state: metastore.state };
      const input = { principal: asked.principal.name, privilege, kind: object.kind, name: fullName(world, object) };
      const { fixCommands, fixRefusal } = check(reader, input);
      const { groups, removals } = await remediesQuestion.run(reader, input);

      const tryOut = async (way, command, expected) => {
        const about = () =>
          `${whoAndWhere(caller)} about ${asked.principal.name}, ${privilege} on ${label(world, object)}: ${JSON.stringify(command)}`;
        const { message, changes } = await perform(metastore, { actor: caller, command }, { dryRun: true });
        const after = changed(world, changes);
        const principal = principalById(after, asked.principal.id);
        expectSame(
          [message, can({ ...asked, world: after, principal }, privilege, objectById(after, object.id))],
          ['', expected],
          about,
        );
        met.add(way);
        return { about, effects: way === 'fix' ? [] : accessChanges(world, after, caller.workspaceId) };
      };

      if (fixCommands.length > 0 && !fixRefusal) await tryOut('fix', fixCommands, true);
      for (const { command, extraAccess } of groups.filter(({ refusal }) => !refusal)) {
        const { about, effects } = await tryOut('join', command, true);
        const gains = effects.filter(({ principal }) => principal.id === asked.principal.id);
        if (extraAccess !== null) expectSame(extraAccess, gains.length - 1, about);
      }
      for (const { commands, othersLosing } of removals.filter(({ refusal }) => !refusal)) {
        const { about, effects } = await tryOut('remove', commands, false);
        const losses = effects.filter((row) => row.change === 'loses' && seesAllGrants(caller, row.object));
        const names = [...new Set(losses.map(({ principal }) => principal.name))].filter(
          (name) => name !== asked.principal.name,
        );
        expectSame(othersLosing, { total: names.length, names: names.sort() }, about);
        if (names.length > 0) met.add('hits others');
      }
    }
  });
  await fc.assert(property, runs(25));
  expect(Math.min(...['fix', 'join', 'remove', 'hits others'].map((way) => met.of(way)))).toBeGreaterThan(5);
});
