import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { askablePrivileges } from '@/lib/evaluator/applicability';
import { explain } from '@/lib/evaluator/explain';
import { KINDS as REAL_KINDS } from '@/lib/evaluator/kinds';
import { placeOf } from '@/lib/evaluator/place';
import { PRIVILEGES as REAL_PRIVILEGES } from '@/lib/evaluator/privileges';
import { recipientReads } from '@/lib/evaluator/sharing';
import { runs } from './testing/dice';
import { ofKind, randomWorld } from './testing/random-world';
import { contextIn, everyAsker, settings, stateOf, viewerOf, whoAndWhere } from './testing/real';
import { manages, readsMetadata } from './testing/reference/managing';
import { sees, visibleGrants } from './testing/reference/seeing';
import { askableOn, grantableOn, KINDS, PRIVILEGES } from './testing/reference/table';
import { isAuthority, sharesGiving, verdicts } from './testing/reference/using';
import { label } from './testing/reference/world';
import { expectSame, Tally } from './testing/tally';

const sorted = (items) => [...new Set(items)].sort();

describe('on random metastores the evaluator agrees with the reference', () => {
  test('about which privilege goes on which securable', () => {
    expect([KINDS.length, PRIVILEGES.length]).toEqual([20, 49]);
    expect([sorted(REAL_KINDS), sorted(REAL_PRIVILEGES)]).toEqual([sorted(KINDS), sorted(PRIVILEGES)]);
    const met = new Tally();
    const property = fc.property(randomWorld, (world) => {
      const state = stateOf(world);
      for (const object of world.securable) {
        const place = placeOf(state, object);
        const real = [place.shape.privileges, askablePrivileges(place)].map(sorted);
        expectSame(real, [grantableOn(world, object), askableOn(world, object)].map(sorted), () =>
          label(world, object),
        );
        met.add(object.kind);
      }
    });
    fc.assert(property, runs(40));
    expect(met.never(KINDS)).toEqual([]);
  });

  test('about who can, and the reasons why not', () => {
    const met = new Tally();
    const property = fc.property(randomWorld, (world) => {
      const state = stateOf(world);
      for (const asker of everyAsker(world)) {
        const viewer = viewerOf(state, asker);
        for (const object of world.securable) {
          for (const privilege of askableOn(world, object)) {
            const { reasons } = explain(viewer, asker.principal, privilege, object);
            const missing = reasons.filter(({ code }) => code === 'MISSING' && !isAuthority(privilege));
            const real = {
              codes: sorted(reasons.map(({ code }) => code)),
              missing: missing.map((need) => `${need.privilege} ON ${need.kind} ${need.name}`.trim()).sort(),
            };
            const right = verdicts(asker, privilege, object);
            const about = () => `${whoAndWhere(asker)}: ${privilege} on ${label(world, object)}`;
            expectSame(real, right.find((verdict) => isDeepStrictEqual(verdict, real)) ?? right[0], about);
            met.add('asked');
            met.add(real.codes.join() || 'yes');
            if (reasons.length === 0) met.add(privilege);
          }
        }
      }
    });
    fc.assert(property, runs(40));
    expect(met.of('yes') / met.of('asked')).toSatisfy((share) => share > 0.1 && share < 0.6);
    expect(met.never(['INACTIVE', 'BINDING', 'MISSING', 'DEFINER', ...PRIVILEGES])).toEqual(['ALL PRIVILEGES']);
  });

  test('about who manages, reads metadata and sees, and which grants show', () => {
    const met = new Tally();
    const property = fc.property(randomWorld, (world) => {
      const state = stateOf(world);
      for (const asker of everyAsker(world)) {
        const viewer = viewerOf(state, asker);
        const seen = world.securable.filter((object) => sees(asker, object));
        for (const object of world.securable) {
          const isSeen = seen.includes(object);
          const grants = isSeen ? visibleGrants(asker, object) : [];
          const right = {
            manages: manages(asker, object),
            readsMetadata: readsMetadata(asker, object),
            sees: isSeen,
            children: sorted(seen.filter(({ parentId }) => parentId === object.id).map(({ id }) => id)),
            grants: sorted(grants.map((row) => `${row.privilege} on ${row.securableId} to ${row.granteeId}`)),
          };
          const real = {
            manages: viewer.subject.can('MANAGE', object),
            readsMetadata: viewer.readsMetadata(object),
            sees: viewer.sees(object),
            children: sorted(viewer.children(object).map(({ id }) => id)),
            grants: viewer
              .grantsOn(object)
              .map((row) => `${row.privilege} on ${row.on.id} to ${row.granteeId}`)
              .sort(),
          };
          expectSame(real, right, () => `${whoAndWhere(asker)}: ${label(world, object)}`);
          met.add(right.manages ? 'manages' : right.readsMetadata ? 'audits' : isSeen ? 'sees' : 'hidden');
        }
      }
    });
    fc.assert(property, runs(60));
    expect(Math.min(...['manages', 'audits', 'sees', 'hidden'].map((key) => met.of(key)))).toBeGreaterThan(200);
  });

  test('about what recipients read', () => {
    const met = new Tally();
    const property = fc.property(randomWorld, (world) => {
      const state = stateOf(world);
      for (const workspaceId of settings(world)) {
        for (const recipient of ofKind(world, 'RECIPIENT')) {
          for (const asset of world.securable) {
            const right = sharesGiving(world, workspaceId, recipient, asset).length > 0;
            const real = recipientReads(contextIn(state, world, workspaceId), recipient, asset);
            expectSame(real, right, () => `${recipient.name} reads ${label(world, asset)} in ${workspaceId}`);
            met.add(String(right));
          }
        }
      }
    });
    fc.assert(property, runs(200));
    expect(met.of('true')).toBeGreaterThan(20);
  });
});
