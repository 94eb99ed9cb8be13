import { z } from 'zod';
import type { Draft } from '@/lib/commands/draft';
import { runCommands } from '@/lib/commands/run';
import { objectRef, type Command } from '@/lib/commands/schema';
import { lookUpPrincipal, type ObjectRef } from '@/lib/evaluator/names';
import { privilegeField } from '@/lib/questions/fields';

const MAX_CHANGES = 10_000;

const privileges = z
  .array(privilegeField)
  .max(200)
  .nullish()
  .transform((list) => list ?? []);

const change = z
  .object({ principal: objectRef.shape.name.min(1), add: privileges, remove: privileges })
  .refine(({ add, remove }) => !add.some((word) => remove.includes(word)), 'One privilege is both added and removed');
type Change = z.output<typeof change>;

export const changesField = z.array(change).max(MAX_CHANGES).nullish();

/**
 * All the removals and then all the additions, so that removing ALL PRIVILEGES and adding a list sets that list. Only
 * the caller's own MANAGE goes last, since the rest may depend on it.
 */
export async function applyChanges(draft: Draft, object: ObjectRef, changes: readonly Change[]): Promise<void> {
  const own = draft.viewer().subject.holder();
  const idOf = (name: string): number | null => lookUpPrincipal(draft.state, name)?.id ?? null;
  const madeManagers = new Set(
    changes.filter(({ add }) => add.includes('MANAGE')).map(({ principal }) => idOf(principal)),
  );
  const step = (type: 'grant' | 'revoke', grantee: string, words: string[]): Command[] =>
    words.length > 0 ? [{ type, object, grantee, privileges: words, recipient: object.kind === 'SHARE' }] : [];

  const removals: Command[] = [];
  const resignations: Command[] = [];
  for (const { principal, remove } of changes) {
    const resigns = remove.includes('MANAGE') && own.is(idOf(principal));
    removals.push(...step('revoke', principal, resigns ? remove.filter((word) => word !== 'MANAGE') : remove));
    if (resigns && !madeManagers.has(idOf(principal))) resignations.push(...step('revoke', principal, ['MANAGE']));
  }
  const additions = changes.flatMap(({ principal, add }) => step('grant', principal, add));
  await runCommands(draft, [...removals, ...additions, ...resignations]);
}
