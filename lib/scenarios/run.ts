import { bootstrap } from '@/lib/commands/bootstrap';
import { MemoryMetastore } from '@/lib/commands/memory-metastore';
import type { Author, Metastore } from '@/lib/commands/metastore';
import { runCommands } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { contextOf } from '@/lib/evaluator/context';
import { isGrantlineError, type GrantlineError } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { requirePrincipal } from '@/lib/evaluator/names';
import { Viewer } from '@/lib/evaluator/viewer';
import { runScript } from '@/lib/sql/run';
import { rowDifference } from './differences';
import { checkQuestion } from './questions';
import type { Scenario, Step, StepOf } from './schema';

const FIRST_ADMIN = 'admin@example.com';
const START_TIME = Date.parse('2030-01-01T00:00:00Z');

export interface StepFailure {
  /** Counted from 1; 0 for making the users and groups. */
  step: number;
  line: number;
  message: string;
}

/** Gives the metastore for the next step: the same data each time, empty at first, and telling the time by `now`. */
export type MetastoreSource = (now: () => number) => Metastore | Promise<Metastore>;

function inMemory(): MetastoreSource {
  let metastore: Metastore | undefined;
  return (now) => (metastore ??= new MemoryMetastore(now));
}

/** Runs every step, also after one has failed, and gives those that did. */
export async function runScenario(scenario: Scenario, source: MetastoreSource = inMemory()): Promise<StepFailure[]> {
  let time = START_TIME;
  const open = async (): Promise<Metastore> => source(() => time);
  const admin = await setUp(await open());
  const setUpProblem = await problemOf(async () => addPrincipals(await open(), admin, scenario));
  if (setUpProblem) return [{ step: 0, line: 1, message: setUpProblem }];

  const failures: StepFailure[] = [];
  for (const [index, { step, line }] of scenario.steps.entries()) {
    if ('clock' in step) {
      time = Date.parse(step.clock);
      continue;
    }
    const message = await problemOf(async () => check(await open(), admin, step));
    if (message) failures.push({ step: index + 1, line, message });
  }
  return failures;
}

async function setUp(metastore: Metastore): Promise<Principal> {
  const { result } = await metastore.write({ principalId: null, door: 'setup' }, (draft) =>
    bootstrap(draft, FIRST_ADMIN),
  );
  return result;
}

async function addPrincipals(metastore: Metastore, admin: Principal, { users, groups }: Scenario): Promise<undefined> {
  const commands: Command[] = [
    ...users.map((name): Command => ({
      type: 'createPrincipal',
      kind: 'USER',
      name,
      ifNotExists: name === FIRST_ADMIN,
    })),
    ...Object.keys(groups).map((name): Command => ({ type: 'createPrincipal', kind: 'GROUP', name })),
    ...Object.entries(groups).flatMap(([group, members]) =>
      members.map((member): Command => ({ type: 'setMember', group, member, present: true })),
    ),
  ];
  await metastore.write({ principalId: admin.id, door: 'cli' }, (draft) => runCommands(draft, commands));
}

function errorInWords({ code, message, position }: GrantlineError): string {
  return `${code}: ${message}${position ? ` (line ${position.line}, column ${position.column} of the script)` : ''}`;
}

async function problemOf(work: () => Promise<string | undefined>): Promise<string | undefined> {
  try {
    return await work();
  } catch (error) {
    if (isGrantlineError(error)) return errorInWords(error);
    throw error;
  }
}

function check(
  metastore: Metastore,
  admin: Principal,
  step: Exclude<Step, StepOf<'clock'>>,
): Promise<string | undefined> {
  if ('run' in step) return checkScript(metastore, step);
  return metastore.read((state) =>
    checkQuestion(new Viewer(contextOf(state, metastore.now(), step.in), admin, { seesAll: true }), step),
  );
}

async function checkScript(metastore: Metastore, step: StepOf<'run'>): Promise<string | undefined> {
  // Looked up first, so that a misspelt `as` or `in` cannot pass for the failure that the step expects.
  const author = await metastore.read((state): Author => {
    const { workspace } = contextOf(state, metastore.now(), step.in);
    return { principalId: requirePrincipal(state, step.as ?? FIRST_ADMIN).id, workspace: workspace?.name, door: 'cli' };
  });
  try {
    const { result } = await metastore.write(author, (draft) => runScript(draft, step.run));
    if (step.fails) return `Expected ${step.fails}, and the script ran.`;
    return step.rows && rowDifference(step.rows, result.results.at(-1)?.rows ?? []);
  } catch (error) {
    if (!step.fails || !isGrantlineError(error)) throw error;
    return error.code === step.fails ? undefined : `Expected ${step.fails}. ${errorInWords(error)}`;
  }
}
