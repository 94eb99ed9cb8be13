import fc from 'fast-check';
import { expect, test } from 'vitest';
import { queries } from '@/lib/console/queries';
import { read } from '@/lib/gate/gate';
import { MAX_PAGE_SIZE } from '@/lib/paging';
import { Dice, moves, runs } from './testing/dice';
import { randomWorld } from './testing/random-world';
import { settings } from './testing/real';
import { actionsOn } from './testing/reference/table';
import { fullName } from './testing/reference/world';
import { StoredWorld } from './testing/stored';
import { rightSummary, summaryOf } from './testing/survey';
import { expectSame, Tally } from './testing/tally';

/** As the command line asks. `asOf` and what the caller may do about an answer belong to the asking, and are left out. */
async function ask({ store, world }, { query, input, workspace }, when = {}) {
  const { id } = world.principal.find(({ active, accountAdmin }) => active && accountAdmin);
  const caller = { store, principalId: id, door: 'cli', seesAll: true, workspace };
  const { input: schema, run } = queries[query];
  const answer = await read(caller, (reader) => run(reader, schema.parse({ ...input, ...when })));
  return { ...answer, asOf: undefined, fixRefusal: undefined };
}

function randomQuestions(world, dice) {
  const target = dice.pick(world.securable.filter((object) => actionsOn(world, object).length > 0));
  const object = { kind: target.kind, name: fullName(world, target) };
  const privilege = dice.pick(actionsOn(world, target));
  const principal = dice.pick(world.principal).name;
  const workspaceId = dice.pick(settings(world));
  const inputs = {
    check: { ...object, principal, privilege },
    whoCan: { ...object, privilege },
    effectiveAccess: object,
    exposure: object,
    reach: { principal, privilege },
    holdings: { principal },
  };
  const workspace = world.workspace.find(({ id }) => id === workspaceId)?.name;
  return Object.entries(inputs).map(([query, input]) => ({ query, input, workspace }));
}

test('an answer at a revision or a time equals the one given then', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(40, 15), (world, script) =>
    StoredWorld.open(world, async (stored) => {
      const given = [];
      for (const rolls of script) {
        const isNew = await stored.attempt(rolls);
        const when = isNew ? { revision: stored.revisions.length } : { at: stored.world.now };
        const dice = new Dice(rolls.toReversed());
        const question = dice.pick(randomQuestions(stored.world, dice));
        given.push({ question, when, answer: await ask(stored, question) });
      }
      for (const { question, when, answer } of given) {
        expectSame(await ask(stored, question, when), answer, () => JSON.stringify([question, when]));
        met.add(Object.keys(when)[0]);
      }
    }),
  );
  await fc.assert(property, runs(5));
  expect(Math.min(met.of('revision'), met.of('at'))).toBeGreaterThan(30);
});

test('the difference between two times is that between all answers at each, with the grants that ended', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(40, 15), moves(8, 8), (world, script, spans) =>
    StoredWorld.open(world, async (stored) => {
      const worlds = [world];
      for (const rolls of script) {
        await stored.attempt(rolls);
        worlds.push(stored.world);
      }
      for (const dice of spans.map((rolls) => new Dice(rolls))) {
        const [before, after] = [dice.pick(worlds), dice.pick(worlds)].sort((a, b) => a.now - b.now);
        const input = { from: before.now, to: after.now, limit: MAX_PAGE_SIZE };
        const answer = await ask(stored, { query: 'difference', input });
        expectSame(
          summaryOf(answer, answer.items),
          rightSummary(before, after, () => true),
          () => JSON.stringify(input),
        );
        if (answer.items.length > 0) met.add('differs');
        if (before.grant.some(({ expiresAt }) => expiresAt > before.now && expiresAt <= after.now)) met.add('ended');
      }
    }),
  );
  await fc.assert(property, runs(5));
  expect(Math.min(met.of('differs'), met.of('ended'))).toBeGreaterThan(3);
});
