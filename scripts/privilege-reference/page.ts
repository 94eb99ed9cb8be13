import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { KIND_RULES, KINDS, type Kind } from '@/lib/evaluator/kinds';
import {
  isWriting,
  NEVER_OWNED,
  OUTSIDE_ALL_PRIVILEGES,
  PRIVILEGE_DESCRIPTIONS,
  PRIVILEGES,
  type Privilege,
} from '@/lib/evaluator/privileges';

export const PAGE = join(import.meta.dirname, '../../docs/privileges.md');

const GENERATED = /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g;
const ON_STARRED_KINDS: readonly Privilege[] = ['ALL PRIVILEGES', 'MANAGE', 'READ METADATA'];

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function securableRow(kind: Kind): string[] {
  const { acts, passes = [], undelegated, createdWith = '' } = KIND_RULES[kind];
  return [undelegated ? kind : `${kind}\\*`, acts.join(', '), passes.join(', '), createdWith];
}

function privilegeRow(privilege: Privilege): string[] {
  const kinds = KINDS.filter((kind) => [KIND_RULES[kind].acts, KIND_RULES[kind].passes].flat().includes(privilege));
  const places = [...kinds.map((kind) => kind.toLowerCase()), ...(ON_STARRED_KINDS.includes(privilege) ? ['\\*'] : [])];
  const marks = [
    isWriting(privilege) && 'W',
    OUTSIDE_ALL_PRIVILEGES.includes(privilege) && 'X',
    NEVER_OWNED.includes(privilege) && 'G',
  ];
  return [privilege, PRIVILEGE_DESCRIPTIONS[privilege], places.join(', '), marks.filter(Boolean).join(' ')];
}

function section(name: string): string {
  if (name === 'securables')
    return table(['Securable', 'Acts on it', 'Passes down', 'Created with'], KINDS.map(securableRow));
  if (name === 'privileges')
    return table(['Privilege', 'Allows', 'Granted on', 'Marks'], PRIVILEGES.toSorted().map(privilegeRow));
  throw new Error(`The privilege reference has no generated section '${name}'.`);
}

/** The page, with each generated section written anew from the evaluator's table. */
export async function regenerated(page: string): Promise<string> {
  const filled = page.replace(GENERATED, (_, start: string, name: string, end: string) =>
    [start, section(name), end].join('\n\n'),
  );
  return format(filled, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}
