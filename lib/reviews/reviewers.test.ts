import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalToReview, Reviewers } from '@/lib/evaluator/reviewing';
import { runs } from '@/lib/proof/testing/dice';
import { randomWorld } from '@/lib/proof/testing/random-world';
import { contextIn, stateOf, viewerOf } from '@/lib/proof/testing/real';
import { identities } from '@/lib/proof/testing/reference/holding';

const namesOf = (people) => people.map(({ name }) => name).sort();

test('those who are asked may decide, someone is asked whenever anyone may, and the reach is the model’s', () => {
  const met = new Set<string>();
  const property = fc.property(randomWorld, (world) => {
    const state = stateOf(world);
    const reviewers = new Reviewers(contextIn(state, world, null));
    const askers = world.principal
      .filter(({ kind, active }) => kind !== 'GROUP' && active)
      .map((principal) => ({ world, principal, workspaceId: null }));
    for (const { securableId, granteeId } of world.grant) {
      const [object, grantee] = [state.securable(securableId), state.principals.get(granteeId)];
      if (!grantee || !['CATALOG', 'SCHEMA', 'TABLE', 'VIEW'].includes(object.kind)) continue;
      const able = askers.filter((asker) => refusalToReview(viewerOf(state, asker), object, grantee) === null);
      const others = able.filter((asker) => !viewerOf(state, asker).subject.isMetastoreAdmin);
      const expected = (others.length > 0 ? others : able).map(({ principal }) => principal);
      expect(namesOf(reviewers.peopleIn(reviewers.askedAbout(object, grantee)))).toEqual(namesOf(expected));
      const holders = askers.filter((asker) => identities(asker).includes(granteeId)).map(({ principal }) => principal);
      expect(namesOf(reviewers.peopleIn(reviewers.reachedBy(grantee)))).toEqual(namesOf(holders));
      met.add(others.length > 0 ? 'managers' : able.length > 0 ? 'admins' : 'nobody');
    }
  });
  fc.assert(property, runs(40));
  expect([...met].sort()).toEqual(['admins', 'managers', 'nobody']);
});
