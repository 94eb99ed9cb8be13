import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { objectsAtOrUnder } from '@/lib/evaluator/paths';
import { moves, runs } from '@/lib/proof/testing/dice';
import { randomWorld } from '@/lib/proof/testing/random-world';
import { changesBetween, metastoreOf, play } from '@/lib/proof/testing/real';
import { Tally } from '@/lib/proof/testing/tally';
import { factsOf } from './testing/facts';
import { requireRevertible, undo } from './undo';
import { Undoing } from './undoing';

/** A random world may hold what no command would make, such as overlapping paths; nor can a revert bring that back. */
const UNMAKEABLE =
  /overlaps|No external location|reach itself|no active account admin|cannot have an end|inside itself/;

/** A location that was made over older objects can no more be dropped by a revert than directly. */
function coversOlderObjects({ state }, changes) {
  const created = changes.flatMap(({ type, before, after }) => (type === 'securable' && !before ? [after] : []));
  return created.some(
    ({ kind, path }) =>
      kind === 'EXTERNAL LOCATION' &&
      [...objectsAtOrUnder(state, path)].some(({ id }) => !created.some((object) => object.id === id)),
  );
}

/** Tries as each admin in turn, and gives the outcome. */
async function revertAsAdmin(metastore, changes) {
  let outcome = 'no admin';
  for (const { id, kind, active } of metastore.state.principals.values()) {
    if (kind === 'GROUP' || !active) continue;
    try {
      const { result } = await metastore.write({ principalId: id, door: 'api' }, async (draft) => {
        if (!draft.viewer().subject.isMetastoreAdmin) return false;
        const undoing = new Undoing(draft, changes, draft.state.lastId, null);
        requireRevertible(undoing);
        await undo(undoing);
        return true;
      });
      if (result) return 'reverted';
    } catch (error) {
      const isRefusal =
        isGrantlineError(error) &&
        (error.code === 'PERMISSION_DENIED' || (error.code === 'IN_USE' && coversOlderObjects(metastore, changes)));
      if (!isRefusal && !UNMAKEABLE.test(error.message) && !/cannot be reverted/.test(error.message)) throw error;
      outcome = 'refused';
    }
  }
  return outcome;
}

test('reverting the head revision, as an admin who may, restores every fact that an answer rests on', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(25), async (world, script) => {
    for (const move of script) {
      const metastore = metastoreOf(world);
      const { value: step } = await play(metastore, world, [move]).next();
      if (step.changes.length === 0) continue;
      const outcome = await revertAsAdmin(metastore, step.changes);
      met.add(outcome);
      if (outcome !== 'reverted') continue;
      met.add(step.command.type);
      expect(await factsOf(metastore), JSON.stringify(step.command)).toEqual(await factsOf(metastoreOf(world)));
    }
  });
  await fc.assert(property, runs(100));
  expect(met.of('reverted')).toBeGreaterThan(3 * met.of('refused'));
  for (const type of [
    'grant',
    'revoke',
    'setOwner',
    'create',
    'drop',
    'rename',
    'bind',
    'setMember',
    'dropPrincipal',
  ]) {
    expect(met.of(type), type).toBeGreaterThan(0);
  }
});

test('so does reverting many commands that were saved as one', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(20, 5), async (world, script) => {
    let last = world;
    for await (const { after } of play(metastoreOf(world), world, script)) last = after;
    const metastore = metastoreOf(last);
    // Ids are never given out twice, not even those of what was dropped.
    metastore.state.lastId = Math.max(metastore.state.lastId, metastoreOf(world).state.lastId);
    const outcome = await revertAsAdmin(metastore, changesBetween(world, last));
    met.add(outcome);
    if (outcome === 'reverted') expect(await factsOf(metastore)).toEqual(await factsOf(metastoreOf(world)));
  });
  await fc.assert(property, runs(150));
  expect(met.of('reverted')).toBeGreaterThan(30);
});
