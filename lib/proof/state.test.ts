import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runCommand } from '@/lib/commands/run';
import { inverse } from '@/lib/evaluator/facts';
import { contentsOf } from './testing/contents';
import { moves, runs } from './testing/dice';
import { randomWorld } from './testing/random-world';
import { authorOf, changed, metastoreOf, play, stateOf } from './testing/real';

import { expectSame, Tally } from './testing/tally';

function expectToHold(state, world, what) {
  expectSame(contentsOf(state), contentsOf(stateOf(world)), () => what);
}

async function stepsOf(metastore, world, script) {
  const steps = [];
  for await (const step of play(metastore, world, script)) if (step.changes.length > 0) steps.push(step);
  return steps;
}

test('the state kept up change by change equals the state loaded fresh, and a refused command leaves no trace', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(30), async (world, script) => {
    const metastore = metastoreOf(world);
    for await (const { after, command, changes } of play(metastore, world, script)) {
      expectToHold(metastore.state, after, JSON.stringify(command));
      for (const { type } of changes) met.add(type);
    }
  });
  await fc.assert(property, runs(40));
  expect(met.never(['principal', 'membership', 'securable', 'grant', 'binding', 'source', 'link'])).toEqual([]);
});

test('undoing change sets, last first, restores each earlier state', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(40), async (world, script) => {
    const metastore = metastoreOf(world);
    for (const { before, command, changes } of (await stepsOf(metastore, world, script)).reverse()) {
      metastore.state.apply(inverse(changes));
      expectToHold(metastore.state, before, JSON.stringify(command));
      met.add('undone');
    }
  });
  await fc.assert(property, runs(50));
  expect(met.of('undone')).toBeGreaterThan(100);
});

test('many commands in one change set leave what they planned, and are undone as one', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(60), async (world, script) => {
    const steps = await stepsOf(metastoreOf(world), world, script);
    const metastore = metastoreOf(world);
    const { changes } = await metastore.write({ principalId: null, door: 'api' }, async (draft) => {
      for (const { actor, command } of steps) {
        Object.assign(draft.actor, authorOf(actor));
        await runCommand(draft, command);
        met.add('command');
      }
    });
    const planned = steps.at(-1)?.after ?? world;
    expectToHold(metastore.state, planned, 'applied');
    expectToHold(stateOf(changed(world, changes)), planned, 'as rows');
    metastore.state.apply(inverse(changes));
    expectToHold(metastore.state, world, 'undone');
  });
  await fc.assert(property, runs(50));
  expect(met.of('command')).toBeGreaterThan(100);
});

test('a fork holds still while its base changes, and never leaks into it', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(20), moves(20), async (world, baseScript, forkScript) => {
    const baseSteps = await stepsOf(metastoreOf(world), world, baseScript);
    const forkSteps = await stepsOf(metastoreOf(world), world, forkScript);
    const base = stateOf(world);
    await base.withFork((fork) =>
      fork.withFork((idle) => {
        const sides = [
          { name: 'base', state: base, steps: baseSteps, holds: world },
          { name: 'fork', state: fork, steps: forkSteps, holds: world },
          { name: 'fork of the fork', state: idle, steps: [], holds: world },
        ];
        while (sides.some(({ steps }) => steps.length > 0)) {
          for (const side of sides.filter(({ steps }) => steps.length > 0)) {
            const { changes, after } = side.steps.shift();
            side.state.apply(changes);
            side.holds = after;
            for (const { name, state, holds } of sides)
              expectToHold(state, holds, `${name} after ${side.name} changed`);
            met.add(side.name);
          }
        }
      }),
    );
  });
  await fc.assert(property, runs(40));
  expect(Math.min(met.of('base'), met.of('fork'))).toBeGreaterThan(50);
});
