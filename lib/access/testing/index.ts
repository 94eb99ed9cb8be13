import { setUpIfNew } from '@/lib/auth/set-up';
import { runCommands } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { queries } from '@/lib/console/queries';
import { read, write } from '@/lib/gate/gate';
import { operatorOf } from '@/lib/server/operator';
import { runScript } from '@/lib/sql/run';
import { openTestStore } from '@/lib/store/testing';
import type { Draft } from '@/lib/commands/draft';
import { previewOf } from '../preview';

export const ADMIN = 'admin@example.com';
export const ANA = 'ana@example.com';
export const BOB = 'bob@example.com';
export const START = Date.parse('2030-01-01T00:00:00Z');
export { DAY } from '@/lib/time';

type Queries = typeof queries;
type Change = string | Command | Command[];

const plan = async (draft: Draft, change: Change) => {
  await (typeof change === 'string' ? runScript(draft, change) : runCommands(draft, [change].flat()));
};

/** A stored metastore with `ANA` and `BOB`, after its admin has run a script. Its clock starts at `START`. */
export async function metastoreAfter(script: string) {
  const clock = { now: START };
  const { store } = await openTestStore({ clock: () => clock.now });
  await setUpIfNew(store, ADMIN);
  const caller = (as = ADMIN) => operatorOf(store, as);
  const run = async (change: Change, as = ADMIN) => write(await caller(as), (draft) => plan(draft, change));
  const preview = async (change: Change, as = ADMIN, limit = 1000) => {
    const planned = async (draft: Draft) => plan(draft, change).then(() => previewOf(draft, { limit }));
    return (await write(await caller(as), planned, { dryRun: true })).result;
  };
  const ask = async <Name extends keyof Queries>(as: string, name: Name, input: object, workspace?: string) => {
    const query = queries[name];
    const run = query.run as (...args: unknown[]) => Awaited<ReturnType<Queries[Name]['run']>>;
    return read({ ...(await caller(as)), workspace }, (reader) => run(reader, query.input.parse(input)));
  };
  await run(`CREATE USER \`${ANA}\`; CREATE USER \`${BOB}\`; ${script}`);
  return { run, preview, ask, caller, clock, store };
}

export const namesIn = ({ items }: { items: { name: string }[] }) => items.map(({ name }) => name);

export const ORDERS = { kind: 'TABLE', name: 'shop.sales.orders' };
export const SHOP = 'CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE TABLE shop.sales.orders (id INT);';
