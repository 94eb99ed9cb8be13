import type { Draft } from '@/lib/commands/draft';
import type { Meter } from '@/lib/commands/import/meter';
import { ensurePrincipal } from '@/lib/commands/import/principals';
import { atRow, inFile, type FactRow, type Origin } from '@/lib/commands/import/rows';
import { validCommand } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { fail } from '@/lib/evaluator/errors';
import { defaultsAfter, qualifiedCommand, START_DEFAULTS } from '@/lib/sql/defaults';
import type { ParameterValues } from '@/lib/sql/parse';
import { skippedInWords } from '@/lib/sql/results';
import { readScript, runStatements } from '@/lib/sql/run';
import type { LocatedStatement } from '@/lib/sql/statements';
import type { Table } from './tables/read-table';
import { storedName } from './tables/table-kind';
import { requireReadable } from './text';

export interface Script extends Omit<Table, 'rows'> {
  statements: LocatedStatement[];
}

const NOTEBOOK_START = '-- Databricks notebook source';

export function isScript(name: string, text: string): boolean {
  return /\.sql$/i.test(name) || text.startsWith(NOTEBOOK_START);
}

/** A script of nothing but grants is a list of what another metastore holds, and so is read as a table. */
export async function readScriptFile(
  file: string,
  text: string,
  meter: Meter,
  params?: ParameterValues,
): Promise<Script | Table> {
  let statements: LocatedStatement[];
  try {
    requireReadable(text, 1);
    if (text.trim() === '') fail('INVALID', 'The file is empty.');
    statements = await readScript(text, params);
  } catch (error) {
    throw inFile(error, file);
  }
  const titles = [text.startsWith(NOTEBOOK_START) ? 'SQL notebook' : 'SQL script'];
  const content = statements.every(onlyGrants) ? { rows: await grantsIn(file, statements, meter) } : { statements };
  return { titles, count: statements.length, unit: 'statement', ...content };
}

function onlyGrants({ statement }: LocatedStatement): boolean {
  if (statement.type !== 'change') return statement.type === 'use' || statement.type === 'widget';
  return statement.commands.every(
    (command) => command.type === 'grant' && Boolean(command.recipient) === (command.object.kind === 'SHARE'),
  );
}

async function grantsIn(file: string, statements: readonly LocatedStatement[], meter: Meter): Promise<FactRow[]> {
  const rows: FactRow[] = [];
  let defaults = START_DEFAULTS;
  await meter.each(statements, ({ statement, position: { line } }) => {
    try {
      if (statement.type === 'use') defaults = defaultsAfter(statement, defaults);
      if (statement.type !== 'change') return;
      for (const command of statement.commands)
        rows.push(...factsStatedBy(validCommand(qualifiedCommand(command, defaults)), { file, line }));
    } catch (error) {
      throw atRow(error, { file, line });
    }
  });
  return rows;
}

/** What a command says is so, as far as an import could otherwise take it for lacking. */
function factsStatedBy(command: Command, origin: Origin): FactRow[] {
  switch (command.type) {
    case 'grant': {
      const { object, grantee, until } = command;
      const name = object.kind === 'METASTORE' ? '' : storedName(object.name.split('.'));
      return command.privileges.map((privilege) => {
        return { type: 'grant', ...origin, kind: object.kind, name, grantee, privilege, until };
      });
    }
    case 'setMember':
      return [{ type: 'member', ...origin, group: command.group, member: command.member, partial: true }];
    case 'create':
      return [{ type: 'object', ...origin, kind: command.kind, name: command.name }];
    default:
      return [];
  }
}

/** A script is run as the importer. It was written for an account that has its principals, so those are made. */
export async function runScriptFile(
  draft: Draft,
  file: string,
  { statements }: Script,
  meter: Meter,
): Promise<{ stated: FactRow[]; skipped: string[] }> {
  const commands: Command[] = [];
  try {
    const results = await runStatements(draft, statements, {
      rowLimit: 0,
      beforeCommand(command) {
        if (command.type === 'grant' && !command.recipient) ensurePrincipal(draft, command.grantee);
        if (command.type === 'setOwner') ensurePrincipal(draft, command.owner);
        commands.push(command);
        meter.advance(1);
      },
    });
    return {
      stated: commands.flatMap((command) => factsStatedBy(command, { file })),
      skipped: results.flatMap(({ line, skipped }) =>
        skipped ? `${file}, line ${line}: ${skippedInWords(skipped)}` : [],
      ),
    };
  } catch (error) {
    throw inFile(error, file);
  }
}
