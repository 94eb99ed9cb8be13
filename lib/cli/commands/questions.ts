import type { Command } from 'commander';
import { check, checkInput, listReach, listWhoCan, reachInput, whoCanInput } from '@/lib/access/questions';
import type { Caveat } from '@/lib/evaluator/caveats';
import { read } from '@/lib/gate/gate';
import { parseInput } from '@/lib/http/input';
import { parseQuestion } from '@/lib/sql/parse';
import { withAsker } from '../callers';
import { jsonOption, workspaceOption } from '../options';
import { EXIT, print } from '../output';

interface Options {
  workspace?: string;
  json?: boolean;
}

const QUESTION = "such as 'SELECT ON TABLE c.s.t'";
const WHOLE_LIST = { limit: Infinity };

function questionCommand(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).addOption(workspaceOption()).addOption(jsonOption());
}

/** Names alone go to standard output, so that they can be piped. */
function printNames(options: Options, list: { items: { name: string }[]; caveats: Caveat[] }): void {
  print(options, list, () => list.items.map(({ name }) => name || 'metastore'));
  if (!options.json) for (const { message } of list.caveats) console.error(`Note: ${message}`);
}

export function questionCommands(program: Command): void {
  questionCommand(
    program,
    'check',
    'say whether a principal can use a privilege, and why; exits 0 for yes and 1 for no',
  )
    .argument('<principal>', 'a user, service principal or group')
    .argument('<question>', QUESTION)
    .action(async (principal: string, question: string, options: Options) => {
      const { privilege, object } = parseQuestion(question);
      const input = parseInput(checkInput, { principal, privilege, ...object });
      const answer = await withAsker(options, (caller) => read(caller, (reader) => check(reader, input)));
      print(options, answer, () => [
        `${answer.allowed ? 'Yes' : 'No'}. ${answer.summary}`,
        ...answer.routes.map(({ privilege: held, sentence }) => `  ${held}: ${sentence}`),
        ...answer.caveats.map(({ message }) => `Note: ${message}`),
        ...(answer.fix ? ['To allow it:', answer.fix.sql] : []),
      ]);
      if (!answer.allowed) process.exitCode = EXIT.no;
    });

  questionCommand(program, 'who-can', 'list the users and service principals who can use a privilege on an object')
    .argument('<question>', QUESTION)
    .action(async (question: string, options: Options) => {
      const { privilege, object } = parseQuestion(question);
      const input = { ...parseInput(whoCanInput, { privilege, ...object }), ...WHOLE_LIST };
      printNames(options, await withAsker(options, (caller) => read(caller, (reader) => listWhoCan(reader, input))));
    });

  questionCommand(program, 'reach', 'list the objects on which a principal can use a privilege')
    .argument('<principal>', 'a user, service principal or group')
    .argument('<privilege...>', 'such as SELECT')
    .action(async (principal: string, words: string[], options: Options) => {
      const input = { ...parseInput(reachInput, { principal, privilege: words.join(' ') }), ...WHOLE_LIST };
      printNames(options, await withAsker(options, (caller) => read(caller, (reader) => listReach(reader, input))));
    });
}
