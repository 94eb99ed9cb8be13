import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runCommands } from '@/lib/commands/run';
import { runs } from '@/lib/proof/testing/dice';
import { HOUR, ofKind, randomWorld } from '@/lib/proof/testing/random-world';
import { changed, everyAsker, metastoreOf, settings, stateOf, viewerOf, whoAndWhere } from '@/lib/proof/testing/real';
import { readsMetadata } from '@/lib/proof/testing/reference/managing';
import { sees } from '@/lib/proof/testing/reference/seeing';
import { actionsOn } from '@/lib/proof/testing/reference/table';
import { can, sharesGiving } from '@/lib/proof/testing/reference/using';
import { EVERYONE, label, principalNamed } from '@/lib/proof/testing/reference/world';
import { expectSame, Tally } from '@/lib/proof/testing/tally';
import { isGrantlineError } from '../errors';
import { withPick } from './fixes';
import { findingsIn, shownTo } from './testing';
import { FINDING_TYPES } from './types';

const findingsOf = (world, type?) =>
  findingsIn(stateOf(world), world.now).filter((finding) => (type ?? finding.type) === finding.type);

/** Every yes that the reference gives. */
function answers(world) {
  const yes = [];
  for (const asker of everyAsker(world)) {
    for (const object of world.securable) {
      const usable = actionsOn(world, object).filter((privilege) => can(asker, privilege, object));
      yes.push(`${whoAndWhere(asker)}, ${label(world, object)}: ${usable} ${sees(asker, object)}`);
    }
  }
  for (const workspaceId of settings(world)) {
    for (const recipient of ofKind(world, 'RECIPIENT')) {
      yes.push(
        world.securable
          .filter((asset) => sharesGiving(world, workspaceId, recipient, asset).length > 0)
          .map(({ id }) => id),
      );
    }
  }
  return yes;
}

function without(world, findings) {
  const ids = new Set(findings.map(({ evidence }) => evidence.ground.grant.id));
  return { ...world, grant: world.grant.filter(({ id }) => !ids.has(id)) };
}

test('removing every redundant grant changes no answer, now or later, and leaves none', () => {
  let removed = 0;
  const property = fc.property(randomWorld, fc.constantFrom(0, 1, HOUR), (world, later) => {
    const findings = findingsOf(world, 'redundant-grant');
    const now = world.now + later;
    removed += findings.length;
    expect(answers({ ...without(world, findings), now })).toEqual(answers({ ...world, now }));
    expect(findingsOf(without(world, findings), 'redundant-grant')).toEqual([]);
  });
  fc.assert(property, runs(15));
  expect(removed).toBeGreaterThan(30);
});

// Grants only ever add access, so what holds for all of them holds for each.
test('removing the grants that do nothing changes no answer', () => {
  let removed = 0;
  const property = fc.property(randomWorld, (world) => {
    const findings = findingsOf(world, 'dormant-grant');
    removed += findings.length;
    if (findings.length > 0) expect(answers(without(world, findings))).toEqual(answers(world));
  });
  fc.assert(property, runs(20));
  expect(removed).toBeGreaterThan(20);
});

test('the data found open is all that everyone can use, and no more', () => {
  const privileges = ['SELECT', 'MODIFY', 'READ VOLUME', 'WRITE VOLUME', 'READ FILES', 'WRITE FILES', 'USE CONNECTION'];
  let open = 0;
  const property = fc.property(randomWorld, (world) => {
    const everyone = { world, principal: principalNamed(world, EVERYONE), workspaceId: null };
    const expected = world.securable
      .filter(({ kind }) => kind !== 'EXTERNAL METADATA')
      .flatMap((object) =>
        actionsOn(world, object)
          .filter((privilege) => privileges.includes(privilege) && can(everyone, privilege, object))
          .map((privilege) => `${privilege} ${object.id}`),
      );
    const found = findingsOf(world, 'open-data')
      .flatMap(({ stakes }) => stakes)
      .flatMap(({ privilege, objects }) => objects.map(({ id }) => `${privilege} ${id}`));
    open += expected.length;
    expect(new Set(found)).toEqual(new Set(expected));
  });
  fc.assert(property, runs(100));
  expect(open).toBeGreaterThan(100);
});

test('a fix that is offered without a refusal is accepted, and removes its finding', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, async (world) => {
    const metastore = metastoreOf(world);
    const all = findingsOf(world);
    expect(new Set(all.map(({ key }) => key)).size).toBe(all.length);
    for (const principal of world.principal.filter(({ kind }) => kind === 'USER').slice(0, 2)) {
      const shown = shownTo(viewerOf(metastore.state, { world, principal, workspaceId: null }), all);
      const oneOfEach = new Map(shown.map((finding) => [finding.type, finding]));
      for (const { key, type, fixes, principal: holder } of oneOfEach.values()) {
        for (const fix of fixes.filter(({ refusal }) => !refusal)) {
          // Whether a new owner mends something depends on who is picked.
          if (fix.pick && (type.startsWith('broken') || holder.id === principal.id)) continue;
          const commands = withPick(fix, fix.pick === 'group' ? 'staff' : principal.name);
          const author = { principalId: principal.id, door: 'api' as const };
          try {
            const { changes } = await metastore.write(author, (draft) => runCommands(draft, commands), {
              dryRun: true,
            });
            expect(
              findingsOf(changed(world, changes)).map((finding) => finding.key),
              fix.id,
            ).not.toContain(key);
            met.add(type);
            met.add(`${type} ${fix.id}`);
          } catch (error) {
            // A shared view cannot be dropped, which its preview says.
            if (!(isGrantlineError(error) && error.code === 'IN_USE' && fix.id === 'drop')) throw error;
          }
        }
      }
    }
  });
  await fc.assert(property, runs(120));
  expect(met.never([...FINDING_TYPES, 'dormant-grant grant', 'broken-view grant', 'broken-share grant'])).toEqual([]);
});

test('a caller is shown only objects whose metadata it reads, and nothing hidden is named', () => {
  const met = new Tally();
  const property = fc.property(randomWorld, (world) => {
    for (const asker of everyAsker(world).filter(({ principal }) => principal.kind !== 'GROUP')) {
      const disguised = (object) => (sees(asker, object) ? object : { ...object, name: `secret-${object.id}` });
      const twin = { ...asker, world: { ...world, securable: world.securable.map(disguised) } };
      for (const { object, stakes = [], reason, fixes, caveats } of shownTo(viewerOf(stateOf(twin.world), twin))) {
        const about = () => `${whoAndWhere(asker)}: ${reason}`;
        const covered = [object, ...stakes.flatMap(({ objects }) => objects)];
        expectSame(
          covered.filter((each) => !readsMetadata(twin, each)),
          [],
          about,
        );
        const said = JSON.stringify([reason, fixes, caveats]);
        expectSame(said.includes('secret') && said, false, about);
        if (reason.includes('that you cannot see')) met.add(object.kind === 'SHARE' ? 'asset' : 'source');
      }
    }
  });
  fc.assert(property, runs(80));
  expect(met.never(['asset', 'source'])).toEqual([]);
});
