import type { Command, CommandOf } from '@/lib/commands/schema';
import { fail, isGrantlineError } from '@/lib/evaluator/errors';
import { qualifiedSources } from '@/lib/sql/defaults';
import { statementsOf } from '@/lib/sql/parse';
import type { Statement } from '@/lib/sql/statements';

type Body = Pick<CommandOf<'redefine'>, 'definition' | 'sources'>;

/** A statement that is only parsed and never run. Nothing of the caller's but the body goes into it. */
function statementAround(kind: string, definition: string): string {
  if (kind === 'FUNCTION' || kind === 'PROCEDURE') return `CREATE ${kind} body ${definition}`;
  if (kind !== 'METRIC VIEW') return `CREATE VIEW body AS ${definition}`;
  if (definition.includes('$$')) fail('SYNTAX', "A metric view's YAML cannot hold $$.");
  return `CREATE VIEW body WITH METRICS LANGUAGE YAML AS $$${definition}$$`;
}

function onlyStatementOf(script: string): Statement | undefined {
  try {
    const [first, second] = statementsOf(script);
    return second ? undefined : first?.statement;
  } catch (error) {
    // The position is one in a statement that the author never saw.
    if (isGrantlineError(error)) fail(error.code, error.message);
    throw error;
  }
}

/** Short names are taken to be beside the object. */
function bodyOf(kind: string, name: string, text: string): Body {
  const statement = onlyStatementOf(statementAround(kind, text));
  if (statement?.type === 'refused') fail(statement.code, statement.message);
  const [command] = statement?.type === 'change' ? statement.commands : [];
  if (command?.type !== 'create' || command.definition === undefined) {
    fail('SYNTAX', 'A definition is a single statement. Remove what follows its end.');
  }
  const [catalog = '', schema = ''] = name.split('.');
  return { definition: command.definition, sources: qualifiedSources(command.sources ?? [], { catalog, schema }) };
}

/**
 * For commands that come from a browser. Their sources are read from their definition and never taken on trust, or a
 * view could say that it reads nothing and pass on what its owner cannot read.
 */
export function withSources(command: Command): Command {
  if (command.type === 'redefine') {
    return { ...command, ...bodyOf(command.object.kind, command.object.name, command.definition) };
  }
  if (command.type !== 'create') return command;
  const { kind, name, definition } = command;
  return definition === undefined ? { ...command, sources: [] } : { ...command, ...bodyOf(kind, name, definition) };
}
