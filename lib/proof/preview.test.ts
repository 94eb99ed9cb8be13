import fc from 'fast-check';
import { expect, test } from 'vitest';
import { previewOf } from '@/lib/access/preview';
import { runCommand } from '@/lib/commands/run';
import { MAX_PAGE_SIZE } from '@/lib/paging';
import { moves, runs } from './testing/dice';
import { randomWorld } from './testing/random-world';
import { authorOf, metastoreOf, play, whoAndWhere } from './testing/real';
import { seesAllGrants } from './testing/reference/seeing';
import { principalById } from './testing/reference/world';
import { rightSummary, summaryOf } from './testing/survey';
import { expectSame, Tally } from './testing/tally';

test('a preview equals the difference seen after saving, on the objects whose grants its author may see', async () => {
  const met = new Tally();
  const property = fc.asyncProperty(randomWorld, moves(30), async (world, script) => {
    for await (const { actor, command, changes, before, after } of play(metastoreOf(world), world, script)) {
      if (changes.length === 0) continue;
      const plan = async (draft) => {
        await runCommand(draft, command);
        return previewOf(draft, { limit: MAX_PAGE_SIZE });
      };
      const { result: preview } = await metastoreOf(before).write(authorOf(actor), plan, { dryRun: true });
      const right = rightSummary(before, after, (side, object) => {
        const principal = principalById(side, actor.principal.id);
        return principal && seesAllGrants({ world: side, principal, workspaceId: null }, object);
      });
      expectSame(
        summaryOf(preview, preview.detail.items),
        right,
        () => `${whoAndWhere(actor)}: ${JSON.stringify(command)}`,
      );
      for (const [key, value] of Object.entries(right)) if (value.length > 0) met.add(key);
    }
  });
  await fc.assert(property, runs(70));
  expect(met.never(['rows', 'recipientsGaining', 'recipientsLosing', 'broken'])).toEqual([]);
});
