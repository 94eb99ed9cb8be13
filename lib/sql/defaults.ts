import type { Command } from '@/lib/commands/schema';
import { kindsNamedBy, rulesOf } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { SourceRef, StatementOf } from './statements';

/** Where short names are, as USE has left it. */
export interface Defaults {
  readonly catalog: string;
  readonly schema: string;
}

export const START_DEFAULTS: Defaults = { catalog: 'main', schema: 'default' };

/** The containers that a full name of this kind starts with. */
export function containersFor(kind: string, { catalog, schema }: Defaults): string[] {
  const { parent } = rulesOf(kindsNamedBy(kind)[0] as string);
  return parent === 'SCHEMA' ? [catalog, schema] : parent === 'CATALOG' ? [catalog] : [];
}

export function qualifiedName(kind: string, name: string, defaults: Defaults): string {
  const containers = containersFor(kind, defaults);
  const missing = Math.max(0, containers.length + 1 - name.split('.').length);
  return [...containers.slice(0, missing), name].join('.');
}

export function defaultsAfter({ kind, name }: StatementOf<'use'>, defaults: Defaults): Defaults {
  const [catalog = '', schema = START_DEFAULTS.schema] = qualifiedName(kind, name, defaults).split('.');
  return { catalog, schema };
}

export function qualifiedRef({ kind, name }: ObjectRef, defaults: Defaults): ObjectRef {
  return { kind, name: qualifiedName(kind, name, defaults) };
}

export function qualifiedSources(sources: readonly SourceRef[], defaults: Defaults): SourceRef[] {
  return sources.map((source) => ({ ...source, name: qualifiedName('TABLE', source.name, defaults) }));
}

/** The command with every name in full. */
export function qualifiedCommand(short: Command, defaults: Defaults): Command {
  const command = { ...short };
  if ('object' in command) command.object = qualifiedRef(command.object, defaults);
  if ('sources' in command && command.sources) command.sources = qualifiedSources(command.sources, defaults);
  if (command.type === 'create') command.name = qualifiedName(command.kind, command.name, defaults);
  if (command.type === 'setAsset') command.asset = qualifiedRef(command.asset, defaults);
  // A new name of one part stays beside the old one.
  if (command.type === 'rename' && command.to.includes('.')) {
    command.to = qualifiedName(command.object.kind, command.to, defaults);
  }
  return command;
}
