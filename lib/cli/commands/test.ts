import type { Command } from 'commander';
import { GrantlineError, isGrantlineError } from '@/lib/evaluator/errors';
import { runScenario, type StepFailure } from '@/lib/scenarios/run';
import { MAX_SCENARIO_BYTES, parseScenario, type Scenario } from '@/lib/scenarios/schema';
import { jsonOption } from '../options';
import { EXIT, print } from '../output';
import { readTextFile } from '../text-file';

async function readScenario(file: string): Promise<Scenario> {
  const text = await readTextFile(file, MAX_SCENARIO_BYTES);
  try {
    return parseScenario(text);
  } catch (error) {
    throw isGrantlineError(error) ? new GrantlineError(error.code, `${file}: ${error.message}`, error.position) : error;
  }
}

function failureLines(file: string, { step, line, message }: StepFailure): string[] {
  const where = step === 0 ? 'making the users and groups' : `step ${step}`;
  return [`FAIL ${file}:${line} (${where})`, ...message.split('\n').map((text) => `  ${text}`)];
}

export function testCommand(program: Command): void {
  program
    .command('test')
    .description('run scenario files, each on a new metastore in memory; exits 1 if any fails')
    .argument('<files...>', 'scenario files in YAML')
    .addOption(jsonOption())
    .action(async (paths: string[], options: { json?: boolean }) => {
      const files: { file: string; failures: StepFailure[] }[] = [];
      for (const file of paths) files.push({ file, failures: await runScenario(await readScenario(file)) });
      const failed = files.filter(({ failures }) => failures.length > 0).length;
      const passed = files.length - failed;
      print(options, { passed, failed, files }, () => [
        ...files.flatMap(({ file, failures }) => failures.flatMap((failure) => failureLines(file, failure))),
        `${passed} passed, ${failed} failed`,
      ]);
      if (failed > 0) process.exitCode = EXIT.no;
    });
}
