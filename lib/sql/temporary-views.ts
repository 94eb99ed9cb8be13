import type { Command } from '@/lib/commands/schema';
import { fail } from '@/lib/evaluator/errors';
import { qualifiedSources, type Defaults } from './defaults';
import { distinctSources } from './sources';
import type { SourceRef, StatementOf } from './statements';

/** Each view holds all that lies under it, so a long chain of them would grow by its square. */
const MAX_SOURCES = 1000;

/** The temporary views that a script has made. They are no securables: to read one is to read what it reads. */
export class TemporaryViews {
  private readonly sourcesOf = new Map<string, SourceRef[]>();

  define({ name, sources }: StatementOf<'temporaryView'>, defaults: Defaults): void {
    const all = distinctSources(qualifiedSources(this.expanded(sources), defaults));
    if (all.length > MAX_SOURCES) fail('INVALID', `A temporary view has at most ${MAX_SOURCES} sources.`);
    this.sourcesOf.set(name.toLowerCase(), all);
  }

  /** True if the command drops one of them. */
  dropIfNamed(command: Command): boolean {
    return (
      command.type === 'drop' &&
      command.object.kind === 'VIEW' &&
      this.sourcesOf.delete(command.object.name.toLowerCase())
    );
  }

  readThrough(command: Command): Command {
    return 'sources' in command && command.sources ? { ...command, sources: this.expanded(command.sources) } : command;
  }

  private expanded(sources: readonly SourceRef[]): SourceRef[] {
    return sources.flatMap(
      (source) => (source.privilege === 'SELECT' && this.sourcesOf.get(source.name.toLowerCase())) || source,
    );
  }
}
