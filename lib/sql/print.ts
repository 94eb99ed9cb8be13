import type { Command, CommandOf } from '@/lib/commands/schema';
import { fail } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';
import { quoteText } from './literals';
import { printColumn, printCreate } from './print-create';
import {
  bracketed,
  printKind,
  printName,
  printPrivileges,
  printSecurable,
  printSimpleName,
  spaced,
  textClause,
  type Piece,
} from './print-names';
import type { Statement } from './statements';

/** Statements that were skipped or refused keep none of their text, so they cannot be printed. */
export type Printable = Exclude<Statement, { type: 'skipped' | 'refused' }>;

/** Text that parses back to this statement. One with several commands prints as several statements. */
export function printStatement(statement: Printable): string {
  switch (statement.type) {
    case 'change':
      return statement.commands.map(printCommand).join(';\n');
    case 'use':
      return `USE ${statement.kind} ${printName(statement.name)}`;
    case 'widget':
      return `CREATE WIDGET TEXT ${printSimpleName(statement.name)} DEFAULT ${quoteText(statement.value)}`;
    case 'temporaryView':
      return `CREATE TEMPORARY VIEW ${printSimpleName(statement.name)} AS ${statement.definition}`;
    case 'show': {
      const { listing, within, like } = statement;
      return spaced('SHOW', listing, within && `IN ${printName(within)}`, textClause('LIKE', like));
    }
    case 'showGrants': {
      const { principal, object } = statement;
      return spaced('SHOW GRANTS', principal && printSimpleName(principal), 'ON', printSecurable(object));
    }
    case 'showRecipientGrants':
      return `SHOW GRANTS TO RECIPIENT ${printName(statement.recipient)}`;
    case 'describe': {
      const { object, extended } = statement;
      return `DESCRIBE ${extended ? `${printKind(object.kind)} EXTENDED ${printName(object.name)}` : printSecurable(object)}`;
    }
    case 'select': {
      const { columns, catalog = 'system', view, where, limit } = statement;
      const conditions = where.map(({ column, value }) => `${printSimpleName(column)} = ${quoteText(value)}`);
      return spaced(
        `SELECT ${columns?.map(printSimpleName).join(', ') ?? '*'}`,
        `FROM ${printName(`${catalog}.information_schema.${view}`)}`,
        conditions.length > 0 && `WHERE ${conditions.join(' AND ')}`,
        limit !== undefined && `LIMIT ${limit}`,
      );
    }
  }
}

function alter(object: ObjectRef, ...action: Piece[]): string {
  return spaced('ALTER', printSecurable(object), ...action);
}

function withoutSql(): never {
  return fail('NOT_APPLICABLE', 'SQL has no statement for this change.');
}

function columnClause({ column, version }: { column?: string; version?: number }): Piece {
  if (version !== undefined) withoutSql();
  return column !== undefined && `ALTER COLUMN ${printSimpleName(column)}`;
}

function printGrant(command: CommandOf<'grant' | 'revoke'>): string {
  const { type, privileges, object, grantee, recipient } = command;
  return spaced(
    type.toUpperCase(),
    printPrivileges(privileges),
    `ON ${printSecurable(object)}`,
    type === 'grant' ? 'TO' : 'FROM',
    recipient ? `RECIPIENT ${printName(grantee)}` : printSimpleName(grantee),
    type === 'grant' && command.until !== undefined && `UNTIL '${new Date(command.until).toISOString()}'`,
  );
}

function printAlterColumn({ object, column, renameTo, dataType, mask }: CommandOf<'alterColumn'>): string {
  const name = printSimpleName(column);
  const actions = [
    dataType !== undefined && `ALTER COLUMN ${name} TYPE ${dataType}`,
    mask !== undefined && `ALTER COLUMN ${name} ${mask === null ? 'DROP MASK' : `SET MASK ${mask}`}`,
    renameTo !== undefined && `RENAME COLUMN ${name} TO ${printSimpleName(renameTo)}`,
  ];
  return actions.flatMap((action) => (action ? [alter(object, action)] : [])).join(';\n');
}

function printComment(command: CommandOf<'comment'>): string {
  const { object, column, version, text } = command;
  if (version !== undefined) withoutSql();
  const target =
    column === undefined ? printSecurable(object) : `COLUMN ${printName(object.name)}.${printSimpleName(column)}`;
  return `COMMENT ON ${target} IS ${text === null ? 'NULL' : quoteText(text)}`;
}

function alterAccount(name: string, action: string): string {
  return `ALTER ${name.includes('@') ? 'USER' : 'SERVICE PRINCIPAL'} ${printSimpleName(name)} ${action}`;
}

/** `NOT_APPLICABLE` for the few changes that only the console and the APIs make. */
export function printCommand(command: Command): string {
  switch (command.type) {
    case 'grant':
    case 'revoke':
      return printGrant(command);
    case 'create':
      return printCreate(command);
    case 'drop': {
      const { object, ifExists, cascade } = command;
      return spaced(
        'DROP',
        printKind(object.kind),
        ifExists && 'IF EXISTS',
        printName(object.name),
        cascade && 'CASCADE',
      );
    }
    case 'setOwner':
      return alter(command.object, 'OWNER TO', printSimpleName(command.owner));
    case 'rename':
      return alter(command.object, 'RENAME TO', printName(command.to));
    case 'redefine': {
      const { object, definition } = command;
      return alter(object, 'AS', object.kind === 'METRIC VIEW' ? `$$${definition}$$` : definition);
    }
    case 'comment':
      return printComment(command);
    case 'setTags': {
      const tags = bracketed(command.tags, ({ key, value }) => `${quoteText(key)} = ${quoteText(value)}`);
      return alter(command.object, columnClause(command), 'SET TAGS', tags);
    }
    case 'unsetTags':
      return alter(command.object, columnClause(command), 'UNSET TAGS', bracketed(command.keys, quoteText));
    case 'addColumns':
      return alter(command.object, 'ADD COLUMNS', bracketed(command.columns, printColumn));
    case 'dropColumns':
      return alter(
        command.object,
        'DROP COLUMNS',
        command.ifExists && 'IF EXISTS',
        bracketed(command.columns, printSimpleName),
      );
    case 'alterColumn':
      return printAlterColumn(command);
    case 'setRowFilter':
      return alter(command.object, command.filter === null ? 'DROP ROW FILTER' : `SET ROW FILTER ${command.filter}`);
    case 'addVersion':
      return alter(command.object, 'ADD VERSION', textClause('COMMENT', command.comment));
    case 'setAsset':
      return alter(command.object, command.present ? 'ADD' : 'REMOVE', printSecurable(command.asset));
    case 'setIsolation':
      return alter(command.object, command.isolated ? 'SET ISOLATED' : 'SET OPEN');
    case 'bind':
      return alter(
        command.object,
        'BIND WORKSPACE',
        printSimpleName(command.workspace),
        command.readOnly && 'READ ONLY',
      );
    case 'unbind':
      return alter(command.object, 'UNBIND WORKSPACE', printSimpleName(command.workspace));
    case 'createGovernedTag': {
      const { ifNotExists, key, values } = command;
      const allowed = values.length > 0 && `VALUES ${bracketed(values, quoteText)}`;
      return spaced('CREATE GOVERNED TAG', ifNotExists && 'IF NOT EXISTS', printSimpleName(key), allowed);
    }
    case 'dropGovernedTag':
      return `DROP GOVERNED TAG ${printSimpleName(command.key)}`;
    case 'setTagAssigner': {
      const [verb, direction] = command.present ? ['GRANT', 'TO'] : ['REVOKE', 'FROM'];
      return `${verb} ASSIGN ON GOVERNED TAG ${printSimpleName(command.key)} ${direction} ${printSimpleName(command.principal)}`;
    }
    case 'createWorkspace': {
      const { ifNotExists, name, withCatalog } = command;
      return spaced(
        'CREATE WORKSPACE',
        ifNotExists && 'IF NOT EXISTS',
        printSimpleName(name),
        withCatalog && 'WITH CATALOG',
      );
    }
    case 'createPrincipal':
      return spaced('CREATE', command.kind, command.ifNotExists && 'IF NOT EXISTS', printSimpleName(command.name));
    case 'dropPrincipal':
      return spaced('DROP', command.kind, command.ifExists && 'IF EXISTS', printSimpleName(command.name));
    case 'renameGroup':
      return `ALTER GROUP ${printSimpleName(command.name)} RENAME TO ${printSimpleName(command.to)}`;
    case 'setMember': {
      const { group, present, memberKind, member } = command;
      return spaced(
        'ALTER GROUP',
        printSimpleName(group),
        present ? 'ADD' : 'DROP',
        memberKind,
        printSimpleName(member),
      );
    }
    case 'setActive':
      return alterAccount(command.name, command.active ? 'ACTIVATE' : 'DEACTIVATE');
    case 'setAccountAdmin':
      return alterAccount(command.name, `${command.accountAdmin ? 'SET' : 'UNSET'} ACCOUNT ADMIN`);
    default:
      return withoutSql();
  }
}
