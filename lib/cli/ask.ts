import { Option, type Command } from 'commander';
import type { z } from 'zod';
import type { Caveat } from '@/lib/evaluator/caveats';
import { read } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { toCsv, wholeAnswer, type Question } from '@/lib/questions/question';
import { withAsker } from './callers';
import { jsonOption, workspaceOption } from './options';
import { print } from './output';

export interface AskOptions {
  workspace?: string;
  json?: boolean;
  csv?: boolean;
}

export function questionCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .addOption(new Option('--csv', 'print the result as CSV').conflicts('json'));
}

/** Prints the whole answer; by default, each row's cells between tabs. Caveats go to standard error, so that it pipes. */
export async function ask<Schema extends z.ZodObject, Answer extends object>(
  options: AskOptions,
  asked: Question<Schema, Answer>,
  unchecked: object,
  lines = (answer: Answer): string[] => asked.table(answer).rows.map((row) => row.join('\t')),
): Promise<Answer> {
  const input = parseInput(asked.input, unchecked);
  const answer = await withAsker(options, (caller) => read(caller, (reader) => wholeAnswer(reader, asked, input)));
  print(options, answer, () => (options.csv ? [toCsv(asked.table(answer)).replace(/\n$/, '')] : lines(answer)));
  const { caveats = [] } = answer as { caveats?: Caveat[] };
  if (!options.json) for (const { message } of caveats) console.error(`Note: ${message}`);
  return answer;
}
