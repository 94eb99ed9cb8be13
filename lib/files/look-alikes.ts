import type { Draft } from '@/lib/commands/draft';
import type { Meter } from '@/lib/commands/import/meter';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import { memo } from '@/lib/evaluator/memo';
import { fullName } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';

function lookOf(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}|\s(?=\s)|[.,;]$/gu, '');
}

/** Of two objects that look alike, at least one has such a name. */
export function mayLookAlike(name: string): boolean {
  return /[^ -~]/.test(name);
}

/**
 * Sets of names, one of them new, that a reader could take for the same. They may be meant, or a slip that leaves one
 * with the grants and the other with the members or tables.
 */
export async function lookAlikesIn(
  { before, state }: Draft,
  principals: readonly Principal[],
  oddlyNamed: readonly Securable[],
  meter: Meter,
): Promise<string[]> {
  const isNew = ({ id }: { id: number }): boolean => id > before.lastId;
  const byLook = new Map<string, (Principal | Securable)[]>();
  await meter.each(principals, (principal) => isNew(principal) && byLook.set(lookOf(principal.name), []));
  if (byLook.size > 0) await meter.each(principals, (principal) => byLook.get(lookOf(principal.name))?.push(principal));
  for (const parentId of new Set(oddlyNamed.map((object) => object.parentId))) {
    await meter.each(state.childrenOf(parentId), (object) =>
      memo(byLook, `${parentId}\n${rulesOf(object.kind).namespace}\n${lookOf(object.name)}`, () => []).push(object),
    );
  }
  return [...byLook.values()]
    .filter((alike) => alike.length > 1 && alike.some(isNew))
    .map((alike) => listInWords(alike.map((each) => `'${'parentId' in each ? fullName(state, each) : each.name}'`)));
}
