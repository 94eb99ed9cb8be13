import { deepStrictEqual } from 'node:assert';
import type { Context } from '@/lib/evaluator/context';
import type { State } from '@/lib/evaluator/state/state';
import { Store } from '@/lib/store/store';
import { mapValues, medianTimes, type Rounds } from '../frame/measure';
import { atLeast, duration, figure } from '../frame/report';
import type { Run } from '../frame/section';
import { generate } from '../metastore/generate';
import { seededInstallation } from '../metastore/install';
import { Random } from '../metastore/random';
import { caslCheck } from './casl';
import { sqlPeer, type Lister } from './closure-table';
import { modelOf, type Model } from './model';
import { afterChange, newRequest, ourCheck, ourJoinedReach, ourReach, ourWhoCan } from './ours';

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
    const whoCan = { 'All who can read a table': (table: string) => ourWhoCan(newRequest(state), table) };
    const reach = {
      'All tables that a user can read': (user: string) => ourReach(newRequest(state), user),
      'The same, copied into one array': (user: string) => ourJoinedReach(newRequest(state), user),
    };
    rows.push(...(await compareLists('whoCan', whoCan, listers, draw(model.tables, 100), rounds, 25)));
    rows.push(...(await compareLists('reach', reach, listers, draw(model.people, 100), rounds, 15)));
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

/** Times are in milliseconds for one question. */
function rowOf(question: string, ours: number, others: Record<string, number>, target?: number): string[] {
  const shown = Object.entries(others).map(([peer, time]) => `${peer} ${duration(time)}`);
  const [ratio, verdict] = atLeast(Math.min(...Object.values(others)) / ours, target ?? 0);
  return [question, duration(ours), shown.join(', '), ratio, target ? verdict : 'none'];
}

async function compareChecks(
  state: State,
  model: Model,
  users: string[],
  tables: string[],
  rounds: Rounds,
): Promise<string[][]> {
  const casl = caslCheck(model);
  const checkAll = (context: Context): boolean[] =>
    users.map((user, at) => ourCheck(context, user, tables[at] as string));
  const contenders = {
    ours: () => checkAll(newRequest(state)),
    forked: () => users.map((user, at) => ourCheck(newRequest(state), user, tables[at] as string)),
    casl: () => users.map((user, at) => casl(user, tables[at] as string)),
  };
  const answers = contenders.ours();
  deepStrictEqual(contenders.casl(), answers, 'CASL disagrees.');
  const times = await medianTimes(contenders, rounds);
  // Apart, since it leaves garbage that the next contender would have to collect.
  const { cold } = await medianTimes({ cold: () => checkAll(newRequest(afterChange(state))) }, rounds);
  const allowed = Math.round((100 * answers.filter(Boolean).length) / users.length);
  const peer = { CASL: times.casl / users.length };
  return [
    rowOf(`One check (${allowed}% allowed)`, times.ours / users.length, peer, 6),
    rowOf('The same, with a new fork for each', times.forked / users.length, peer),
    rowOf('The same, just after a change', cold / users.length, peer),
  ];
}

type Records = readonly { id: number }[];

/** A row for each of our ways to ask. The target is for the first. */
async function compareLists(
  question: keyof Lister,
  ours: Record<string, (name: string) => Records | Records[]>,
  listers: Record<string, Lister>,
  names: string[],
  rounds: Rounds,
  target: number,
): Promise<string[][]> {
  const contenders = { ...ours, ...mapValues(listers, (lister) => (name: string) => lister[question](name)) };
  let length = 0;
  for (const name of names) {
    let answer: Int32Array | undefined;
    for (const [contender, ask] of Object.entries(contenders)) {
      const items = [await ask(name)].flat(2);
      const ids = Int32Array.from(items, (item) => (typeof item === 'number' ? item : item.id)).sort();
      deepStrictEqual(ids, (answer ??= ids), `${contender} disagrees about ${name}.`);
    }
    length += (answer?.length ?? 0) / names.length;
  }
  const totals = await medianTimes(
    mapValues(contenders, (ask) => async () => {
      for (const name of names) await ask(name);
    }),
    rounds,
  );
  const each = (contender: string): number => (totals[contender] as number) / names.length;
  const others = Object.fromEntries(Object.keys(listers).map((peer) => [peer, each(peer)]));
  return Object.keys(ours).map((way, at) =>
    at === 0 ? rowOf(`${way} (${figure(length)})`, each(way), others, target) : rowOf(way, each(way), others),
  );
}
