import type { Command } from 'commander';
import { checkQuestion } from '@/lib/access/check';
import { differenceQuestion } from '@/lib/access/difference';
import { exposureQuestion } from '@/lib/access/exposure';
import { holdingsQuestion } from '@/lib/access/holdings';
import { compareQuestion, reachQuestion } from '@/lib/access/reach';
import { remediesQuestion, type Remedies } from '@/lib/access/remedies';
import { whoCanQuestion } from '@/lib/access/who-can';
import { parseQuestion, parseSecurable } from '@/lib/sql/parse';
import { ask, questionCommand, type AskOptions } from '../ask';
import { EXIT } from '../output';

interface Options extends AskOptions {
  at?: string;
  revision?: string;
}

const PRINCIPAL = 'a user, service principal or group';
const QUESTION = "such as 'SELECT ON TABLE c.s.t'";
const SECURABLE = "such as 'TABLE c.s.t'";

function timedCommand(program: Command, name: string, description: string): Command {
  return questionCommand(program, name, description)
    .option('--at <time>', 'as of this ISO 8601 date or time')
    .option('--revision <number>', 'as of this revision');
}

function when({ at, revision }: Options): object {
  return { at, revision };
}

function questionFields(text: string): object {
  const { privilege, object } = parseQuestion(text);
  return { privilege, ...object };
}

function names({ items }: { items: { name: string }[] }): string[] {
  return items.map(({ name }) => name || 'metastore');
}

function remedyLines({ summary, grants, sql, groups, removals }: Remedies): string[] {
  const statements = sql?.split('\n') ?? [];
  return [
    summary,
    ...grants.map(({ grantors }, at) => `${statements[at]} -- ${grantors.join(', ') || 'nobody'} may`),
    ...groups.map(
      ({ name, extraAccess }) => `Or join group ${name}, which gives ${extraAccess} more privileges on objects.`,
    ),
    ...removals.map(
      ({ steps, othersLosing }) =>
        `To take it away: ${steps.join('; ')}. Others who lose access: ${othersLosing.total}.`,
    ),
  ];
}

export function questionCommands(program: Command): void {
  timedCommand(program, 'check', 'say whether a principal can use a privilege, and why; exits 0 for yes and 1 for no')
    .argument('<principal>', PRINCIPAL)
    .argument('<question>', QUESTION)
    .action(async (principal: string, text: string, options: Options) => {
      const { allowed } = await ask(
        options,
        checkQuestion,
        { principal, ...questionFields(text), ...when(options) },
        (answer) => [
          `${answer.allowed ? 'Yes' : 'No'}. ${answer.summary}`,
          ...answer.routes.map(({ privilege, sentence }) => `  ${privilege}: ${sentence}`),
          ...(answer.fix ? ['To allow it:', answer.fix.sql] : []),
        ],
      );
      if (!allowed) process.exitCode = EXIT.no;
    });

  timedCommand(program, 'fix', 'list the smallest ways to turn a no into a yes, or a yes into a no')
    .argument('<principal>', PRINCIPAL)
    .argument('<question>', QUESTION)
    .action(async (principal: string, text: string, options: Options) => {
      await ask(options, remediesQuestion, { principal, ...questionFields(text), ...when(options) }, remedyLines);
    });

  timedCommand(program, 'who-can', 'list the users and service principals who can use a privilege on an object')
    .argument('<question>', QUESTION)
    .action(async (text: string, options: Options) => {
      await ask(options, whoCanQuestion, { ...questionFields(text), ...when(options) }, names);
    });

  timedCommand(program, 'exposure', "list those who reach an object's data without access to the object itself")
    .argument('<securable>', SECURABLE)
    .option('--self-grant', 'list those who could grant themselves access instead')
    .action(async (text: string, options: Options & { selfGrant?: boolean }) => {
      const by = options.selfGrant ? 'self-grant' : 'indirect';
      await ask(options, exposureQuestion, { ...parseSecurable(text), by, ...when(options) });
    });

  timedCommand(program, 'reach', 'list the objects on which a principal can use a privilege')
    .argument('<principal>', PRINCIPAL)
    .argument('<privilege...>', 'such as SELECT')
    .action(async (principal: string, words: string[], options: Options) => {
      await ask(options, reachQuestion, { principal, privilege: words.join(' '), ...when(options) }, names);
    });

  timedCommand(program, 'holdings', 'list the grants to a principal and its groups')
    .argument('<principal>', PRINCIPAL)
    .option('--owned', 'list what they own instead')
    .action(async (principal: string, options: Options & { owned?: boolean }) => {
      await ask(options, holdingsQuestion, { principal, of: options.owned ? 'owned' : 'grants', ...when(options) });
    });

  timedCommand(program, 'compare', 'list the objects on which only one of two principals can use a privilege')
    .argument('<principal>', PRINCIPAL)
    .argument('<other>', PRINCIPAL)
    .argument('<privilege...>', 'such as SELECT')
    .action(async (principal: string, other: string, words: string[], options: Options) => {
      const input = { principal, other, privilege: words.join(' '), ...when(options) };
      await ask(options, compareQuestion, input, ({ items, first, second }) =>
        items.map((item) => `${item.name}\tonly ${item.first ? first : second}`),
      );
    });

  questionCommand(program, 'difference', 'list who gained and who lost which access between two times')
    .option('--from <time>', 'the start, as an ISO 8601 date or time')
    .option('--from-revision <number>', 'the start, as a revision')
    .option('--to <time>', 'the end (default: now)')
    .option('--to-revision <number>', 'the end, as a revision')
    .option('--on <securable>', `only this object and all in it, ${SECURABLE}`)
    .option('--principal <name>', 'only this user or service principal')
    .action(async ({ on, workspace, json, csv, ...input }: AskOptions & { on?: string }) => {
      const { partial } = await ask({ workspace, json, csv }, differenceQuestion, {
        ...input,
        ...(on && parseSecurable(on)),
      });
      if (partial) console.error('Note: too many objects changed to list them all. Narrow it with --on.');
    });
}
