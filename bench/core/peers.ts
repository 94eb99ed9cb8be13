import { deepStrictEqual } from 'node:assert';
import type { State } from '@/lib/evaluator/state/state';
import { Store } from '@/lib/store/store';
import { medianTimes, type Rounds } from '../frame/measure';
import { atLeast, duration, figure } from '../frame/report';
import type { Run } from '../frame/section';
import { generate } from '../metastore/generate';
import { seededInstallation } from '../metastore/install';
import { Random } from '../metastore/random';
import { caslCheck } from './casl';
import { sqlPeer, type Lister } from './closure-table';
import { modelOf, type Model } from './model';
import { ourCheck, ourReach, ourWhoCan } from './ours';

const PEER_NAMES = { sqlite: 'SQLite', postgresql: 'PostgreSQL' };

export async function peers(run: Run): Promise<void> {
  const { medium, seed, isSmokeTest } = run;
  const state = await loadedState(run);
  const model = modelOf(await generate(medium, seed));
  const random = new Random(seed);
  const rounds: Rounds = { rounds: isSmokeTest ? 1 : 9 };
  // Copied, so that they lie in memory as a request's text would, and are not the peers' own keys.
  const draw = (from: readonly { name: string }[], count: number): string[] =>
    structuredClone(random.sample(from, isSmokeTest ? count / 20 : count).map(({ name }) => name));

  const rows = await compareChecks(state, model, draw(model.people, 100_000), draw(model.tables, 100_000), rounds);
  const listers: Record<string, Lister> = {};
  const opened = await Promise.all(
    run.dialects.map(async (dialect) => (listers[PEER_NAMES[dialect]] = await sqlPeer(dialect, model))),
  );
  try {
    const ours: Lister = {
      whoCan: (table) => ourWhoCan(state.fork(), table),
      reach: (user) => ourReach(state.fork(), user),
    };
    const whoCan = await compareLists('whoCan', ours, listers, draw(model.tables, 100), rounds);
    const reach = await compareLists('reach', ours, listers, draw(model.people, 100), rounds);
    rows.push(rowOf(`All who can read a table (${figure(whoCan.length)})`, whoCan.times, 25));
    rows.push(rowOf(`All tables that a user can read (${figure(reach.length)})`, reach.times, 15));
  } finally {
    for (const peer of opened) await peer.close();
  }
  run.print({
    title: `The evaluator beside its peers, at ${medium.name}`,
    columns: ['Question (mean answer)', 'Grantline', 'Peers', 'Over the fastest', 'Target'],
    rows,
  });
}

/** As a server has it: read from a database. */
async function loadedState({ medium, seed }: Run): Promise<State> {
  const { location, remove } = await seededInstallation(medium, seed, 'sqlite');
  const store = await Store.open(location);
  return store.read((state) => state.fork()).finally(() => store.close().then(remove));
}

/** Milliseconds for one question. */
type Times = { ours: number } & Record<string, number>;

function rowOf(question: string, { ours, ...others }: Times, target: number): string[] {
  const shown = Object.entries(others).map(([peer, time]) => `${peer} ${duration(time)}`);
  return [question, duration(ours), shown.join(', '), ...atLeast(Math.min(...Object.values(others)) / ours, target)];
}

async function compareChecks(
  state: State,
  model: Model,
  users: string[],
  tables: string[],
  rounds: Rounds,
): Promise<string[][]> {
  const casl = caslCheck(model);
  const contenders = {
    ours: () => users.map((user, at) => ourCheck(state, user, tables[at] as string)),
    forked: () => users.map((user, at) => ourCheck(state.fork(), user, tables[at] as string)),
    casl: () => users.map((user, at) => casl(user, tables[at] as string)),
  };
  const answers = contenders.ours();
  deepStrictEqual(contenders.casl(), answers, 'CASL disagrees.');
  const times = await medianTimes(contenders, rounds);
  const allowed = Math.round((100 * answers.filter(Boolean).length) / users.length);
  const CASL = times.casl / users.length;
  return [
    rowOf(`One check (${allowed}% allowed)`, { ours: times.ours / users.length, CASL }, 6),
    rowOf('The same, with a new fork for each', { ours: times.forked / users.length, CASL }, 6),
  ];
}

async function compareLists(
  question: keyof Lister,
  ours: Lister,
  others: Record<string, Lister>,
  names: string[],
  rounds: Rounds,
): Promise<{ times: Times; length: number }> {
  const sorted = async (lister: Lister, name: string): Promise<Int32Array> =>
    Int32Array.from(await lister[question](name), (each) => (typeof each === 'number' ? each : each.id)).sort();
  let length = 0;
  for (const name of names) {
    const answer = await sorted(ours, name);
    length += answer.length / names.length;
    for (const [peer, lister] of Object.entries(others))
      deepStrictEqual(await sorted(lister, name), answer, `${peer} disagrees about ${name}.`);
  }
  const askAll = (lister: Lister) => async (): Promise<void> => {
    for (const name of names) await lister[question](name);
  };
  const totals = await medianTimes(
    Object.fromEntries(Object.entries({ ours, ...others }).map(([name, lister]) => [name, askAll(lister)])),
    rounds,
  );
  const times = Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / names.length]));
  return { times: times as Times, length };
}
