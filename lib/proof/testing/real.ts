/** The product's side of each comparison. */
import type { Draft } from '@/lib/commands/draft';
import { MemoryMetastore } from '@/lib/commands/memory-metastore';
import type { Author, Metastore } from '@/lib/commands/metastore';
import { runCommands } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import type { Context } from '@/lib/evaluator/context';
import { isGrantlineError } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import { Dice } from './dice';
import { randomAttempt, type Attempt } from './random-command';
import type { Asker } from './reference/holding';
import { noRows, type Rows, type World } from './reference/world';

const TYPES = Object.keys(noRows()) as (keyof Rows)[];

export function stateOf(world: World, state = new State()): State {
  for (const type of TYPES) state.load(type, world[type]);
  return state;
}

export function metastoreOf(world: World): MemoryMetastore {
  const metastore = new MemoryMetastore(() => world.now);
  stateOf(world, metastore.state);
  return metastore;
}

export const contextIn = (state: State, world: World, workspaceId: number | null): Context => ({
  state,
  now: world.now,
  workspace: world.workspace.find(({ id }) => id === workspaceId) ?? null,
});

export const viewerOf = (state: State, { world, principal, workspaceId }: Asker): Viewer =>
  new Viewer(contextIn(state, world, workspaceId), principal);

/** Each workspace, and none. */
export const settings = (world: World): (number | null)[] => [null, ...world.workspace.map(({ id }) => id)];

export const everyAsker = (world: World): Asker[] =>
  settings(world).flatMap((workspaceId) => world.principal.map((principal) => ({ world, principal, workspaceId })));

export const whoAndWhere = ({ world, principal, workspaceId }: Asker): string =>
  `${principal.name} in ${world.workspace.find(({ id }) => id === workspaceId)?.name ?? 'no workspace'}`;

export const authorOf = ({ world, principal, workspaceId }: Asker): Author & { principalId: number } => ({
  principalId: principal.id,
  workspace: world.workspace.find(({ id }) => id === workspaceId)?.name,
  door: 'api',
});

export function changed(world: World, changes: readonly Change[]): World {
  const touched = new Set(changes.map(({ before }) => before?.id));
  const rowsOf = (type: keyof Rows): object[] => [
    ...world[type].filter(({ id }) => !touched.has(id)),
    ...changes.flatMap((change) => (change.type === type && change.after ? [change.after] : [])),
  ];
  return { ...world, ...Object.fromEntries(TYPES.map((type) => [type, rowsOf(type)])) };
}

export function changesBetween(before: World, after: World): Change[] {
  return TYPES.flatMap((type) => {
    const rowIn = (world: World, id: number): object | null => world[type].find((row) => row.id === id) ?? null;
    const ids = new Set([...before[type], ...after[type]].map(({ id }) => id));
    const pairs = [...ids].map((id) => ({ type, before: rowIn(before, id), after: rowIn(after, id) }) as Change);
    return pairs.filter((pair) => pair.before !== pair.after);
  });
}

export interface Result {
  outcome: string;
  message: string;
  changes: Change[];
}

export async function perform(
  metastore: Metastore,
  { actor, command }: { actor: Asker; command: Command | Command[] },
  options: { dryRun?: boolean } = {},
): Promise<Result> {
  const plan = (draft: Draft): Promise<void> => runCommands(draft, [command].flat());
  try {
    const { changes } = await metastore.write(authorOf(actor), plan, options);
    return { outcome: 'OK', message: '', changes };
  } catch (error) {
    if (!isGrantlineError(error)) throw error;
    return { outcome: error.code, message: error.message, changes: [] };
  }
}

export interface Step extends Attempt, Result {
  before: World;
  after: World;
}

/** Performs a random command for each move. `metastore` must hold `world`. */
export async function* play(metastore: MemoryMetastore, world: World, moves: number[][]): AsyncGenerator<Step> {
  let before = world;
  for (const rolls of moves) {
    const attempt = randomAttempt(before, new Dice(rolls));
    const result = await perform(metastore, attempt);
    const after = changed(before, result.changes);
    yield { ...attempt, ...result, before, after };
    before = after;
  }
}
