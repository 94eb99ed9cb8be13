import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeWorld } from './testing/describe';
import { moves, runs } from './testing/dice';
import { randomWorld } from './testing/random-world';
import { metastoreOf, play, whoAndWhere } from './testing/real';
import { judge, JUDGED_TYPES } from './testing/reference/commands/judge';
import { RANKING } from './testing/reference/commands/trial';
import { expectSame, Tally } from './testing/tally';

test('each of a random sequence of commands has the outcome and the effect that the reference gives it', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(60), async (world, script) => {
    const metastore = metastoreOf(world);
    let lastOldId = metastore.state.lastId;
    for await (const { actor, command, outcome, message, before, after } of play(metastore, world, script)) {
      const right = judge(actor, command);
      const about = () =>
        `${describeWorld(before).join('\n')}\n${whoAndWhere(actor)}: ${JSON.stringify(command)}\n${message}`;
      expectSame(outcome, right.outcome, about);
      if (outcome === 'OK') expectSame(describeWorld(after, lastOldId), describeWorld(right.after, lastOldId), about);
      lastOldId = metastore.state.lastId;
      for (const key of ['tried', outcome, `${command.type} ${outcome === 'OK' ? 'done' : 'refused'}`]) met.add(key);
    }
  });
  await fc.assert(property, runs(400));
  expect(met.of('OK') / met.of('tried')).toSatisfy((share) => share > 0.35 && share < 0.7);
  expect(met.never([...RANKING, ...JUDGED_TYPES.flatMap((type) => [`${type} done`, `${type} refused`])])).toEqual([]);
});
