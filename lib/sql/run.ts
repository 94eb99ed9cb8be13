import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { fail, GrantlineError, isGrantlineError } from '@/lib/evaluator/errors';
import { describe } from './answers/describe';
import { selectFromInformationSchema } from './answers/information-schema';
import { showGrants, showListing, showRecipientGrants } from './answers/show';
import { defaultsAfter, qualifiedCommand, qualifiedRef, START_DEFAULTS, type Defaults } from './defaults';
import { Pacer } from '@/lib/pacer';
import { statementsOf, type ParameterValues } from './parse';
import type { StatementResult, Table } from './results';
import type { LocatedStatement, Statement, StatementOf } from './statements';
import { TemporaryViews } from './temporary-views';

const MAX_STATEMENT_ROWS = 100_000;
const MAX_SCRIPT_ROWS = 1_000_000;

export interface RunOptions {
  /** Called with each command, its names in full, just before it runs. */
  beforeCommand?: (command: Command) => void | Promise<void>;
  /** The most rows that one statement gives. */
  rowLimit?: number;
}

/** Parses all of a script, letting other requests in meanwhile. */
export async function readScript(text: string, params?: ParameterValues): Promise<LocatedStatement[]> {
  const pacer = new Pacer();
  const statements: LocatedStatement[] = [];
  for (const statement of statementsOf(text, params)) {
    statements.push(statement);
    await pacer.pause();
  }
  return statements;
}

/** Adds a script's changes to the draft, and gives one result for each statement. After an error, discard the draft. */
export async function runScript(
  draft: Draft,
  text: string,
  { params, ...options }: RunOptions & { params?: ParameterValues } = {},
): Promise<{ results: StatementResult[] }> {
  return { results: await runStatements(draft, await readScript(text, params), options) };
}

export async function runStatements(
  draft: Draft,
  statements: readonly LocatedStatement[],
  options: RunOptions = {},
): Promise<StatementResult[]> {
  const session = new Session(draft, options);
  const results: StatementResult[] = [];
  for (const { statement, position } of statements) {
    try {
      results.push({ columns: [], rows: [], ...(await session.run(statement)), line: position.line });
    } catch (error) {
      if (!isGrantlineError(error)) throw error;
      throw Object.assign(new GrantlineError(error.code, error.message, position), { cause: error.cause });
    }
  }
  return results;
}

type Outcome = Partial<StatementResult> | void;

/** What a script's statements leave for the later ones, besides their changes. */
class Session {
  private defaults: Defaults = START_DEFAULTS;
  private rowsGiven = 0;
  private readonly temporaryViews = new TemporaryViews();
  private readonly pacer = new Pacer();

  constructor(
    private readonly draft: Draft,
    private readonly options: RunOptions,
  ) {}

  async run(statement: Statement): Promise<Outcome> {
    const { draft, defaults } = this;
    await this.pacer.pause();
    switch (statement.type) {
      case 'change':
        return this.change(statement.commands);
      case 'use':
        return this.use(statement);
      case 'widget':
        return;
      case 'show':
        return this.limited(showListing(draft.viewer(), statement, defaults));
      case 'showGrants':
        return this.limited(showGrants(draft.viewer(), qualifiedRef(statement.object, defaults), statement.principal));
      case 'showRecipientGrants':
        return this.limited(showRecipientGrants(draft.viewer(), statement.recipient));
      case 'describe':
        return this.limited(await describe(draft, qualifiedRef(statement.object, defaults), statement.extended));
      case 'select': {
        // One more than can be given shows whether there were more.
        const limit = Math.min(statement.limit ?? Infinity, this.rowLimit + 1);
        return this.limited(await selectFromInformationSchema(draft, { ...statement, limit }, this.pacer));
      }
      case 'temporaryView':
        this.temporaryViews.define(statement, defaults);
        return { skipped: { what: 'CREATE TEMPORARY VIEW' } };
      case 'skipped':
        return { skipped: { what: statement.what, ...(statement.why && { why: statement.why }) } };
      case 'refused':
        return fail(statement.code, statement.message);
    }
  }

  private get rowLimit(): number {
    return this.options.rowLimit ?? MAX_STATEMENT_ROWS;
  }

  private async change(commands: readonly Command[]): Promise<Outcome> {
    for (const short of commands) {
      if (this.temporaryViews.dropIfNamed(short)) return { skipped: { what: 'DROP of a temporary view' } };
      const command = qualifiedCommand(this.temporaryViews.readThrough(short), this.defaults);
      await this.options.beforeCommand?.(command);
      await runCommand(this.draft, command);
      await this.pacer.pause();
    }
  }

  private use(statement: StatementOf<'use'>): void {
    this.draft.viewer().find(qualifiedRef(statement, this.defaults));
    this.defaults = defaultsAfter(statement, this.defaults);
  }

  private limited({ rows, ...table }: Table): Table {
    const given = rows.slice(0, this.rowLimit);
    this.rowsGiven += given.length;
    if (this.rowsGiven > MAX_SCRIPT_ROWS)
      fail('INVALID', "A script's results hold at most 1,000,000 rows. Split this one.");
    return { ...table, rows: given, ...(given.length < rows.length && { truncated: true }) };
  }
}
