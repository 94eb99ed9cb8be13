/**
 * Each law compares a metastore with its twin, in which every object hidden from the actor has another name. To the
 * actor the old names are then absent, and no answer that mentions a hidden object can be the same in both.
 */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain } from '@/lib/evaluator/explain';
import { Dice, moves, runs } from './testing/dice';
import { randomAttempt } from './testing/random-command';
import { randomWorld } from './testing/random-world';
import { everyAsker, metastoreOf, perform, stateOf, viewerOf, whoAndWhere } from './testing/real';
import { readsMetadata } from './testing/reference/managing';
import { sees } from './testing/reference/seeing';
import { askableOn } from './testing/reference/table';
import { fullName, kindsNamedBy, label, namespaceOf, objectNamed } from './testing/reference/world';
import { expectSame, Tally } from './testing/tally';

function twinFor(asker) {
  const disguised = (object) => (sees(asker, object) ? object : { ...object, name: `secret-${object.id}` });
  return { ...asker, world: { ...asker.world, securable: asker.world.securable.map(disguised) } };
}

/** A creator learns that a name is taken, and a share's manager can take back what the share itself lists. */
function mayTell(world, command, { outcome, changes }) {
  if (outcome === 'ALREADY_EXISTS') return true;
  if (command.type === 'create')
    return command.ifNotExists && objectNamed(world, namespaceOf(command.kind), command.name);
  const takesBack = command.type === 'setAsset' ? !command.present : command.type === 'revoke' && command.recipient;
  return takesBack && (changes.length > 0 || (command.recipient && outcome !== 'NOT_FOUND'));
}

test('a command gets the same answer, word for word, whether an object is hidden or absent', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(60), async (world, script) => {
    const metastore = metastoreOf(world);
    for (const rolls of script) {
      const { actor, command } = randomAttempt(world, new Dice(rolls));
      const twin = twinFor(actor);
      const answer = await perform(metastore, { actor, command }, { dryRun: true });
      const twinAnswer = await perform(metastoreOf(twin.world), { actor: twin, command }, { dryRun: true });
      const about = () => `${whoAndWhere(actor)}: ${JSON.stringify(command)}`;
      expectSame(twinAnswer.message.includes('secret'), false, about);
      if (mayTell(world, command, answer)) continue;
      expectSame([answer.outcome, answer.message], [twinAnswer.outcome, twinAnswer.message], about);
      const named = command.object && objectNamed(world, kindsNamedBy(command.object.kind), command.object.name);
      if (named && !sees(actor, named)) met.add('hidden');
    }
  });
  await fc.assert(property, runs(150));
  expect(met.of('hidden')).toBeGreaterThan(100);
});

test('no explanation or suggestion names a hidden object', () => {
  const met = new Tally();
  const property = fc.property(randomWorld, (world) => {
    for (const asker of everyAsker(world).filter(({ principal }) => principal.kind !== 'GROUP')) {
      const twin = twinFor(asker);
      const viewer = viewerOf(stateOf(twin.world), twin);
      for (const object of twin.world.securable) {
        const about = () => `${whoAndWhere(asker)}: ${label(twin.world, object)}`;
        if (!sees(twin, object)) {
          const slip = fullName(twin.world, object).replaceAll('secret', 'secrat');
          expect(() => viewer.find({ kind: object.kind, name: slip }), about()).toThrow(/^(?!.*secret)/);
          continue;
        }
        for (const principal of readsMetadata(twin, object) ? world.principal : [asker.principal]) {
          for (const privilege of askableOn(world, object)) {
            const explanation = JSON.stringify(explain(viewer, principal, privilege, object));
            expectSame(explanation.includes('secret') && explanation, false, about);
            if (explanation.includes('a source that you cannot see')) met.add('hidden source');
          }
        }
      }
    }
  });
  fc.assert(property, runs(12));
  expect(met.of('hidden source')).toBeGreaterThan(0);
});
