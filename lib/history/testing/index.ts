import { setUpIfNew } from '@/lib/auth/set-up';
import { runCommands } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { read, write } from '@/lib/gate/gate';
import { wholeAnswer, type Question } from '@/lib/questions/question';
import { operatorOf } from '@/lib/server/operator';
import { runScript } from '@/lib/sql/run';
import { openTestStore } from '@/lib/store/testing';
import { HOUR } from '@/lib/time';

export const [ADMIN, ANA, BOB] = ['admin@example.com', 'ana@example.com', 'bob@example.com'];
export const [ana, bob] = [`\`${ANA}\``, `\`${BOB}\``];
export const START = Date.UTC(2030, 0, 1);

/** Ana owns schema shop.sales and all in it; the admin owns the rest. Bob has nothing. */
const SHOP = `
  CREATE USER ${ana}; CREATE USER ${bob}; CREATE GROUP team;
  CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE TABLE shop.sales.orders (id INT, note STRING);
  CREATE CATALOG secret; CREATE TABLE secret.default.salaries (id INT);
  GRANT USE CATALOG ON CATALOG shop TO \`account users\`;
  ALTER TABLE shop.sales.orders OWNER TO ${ana}; ALTER SCHEMA shop.sales OWNER TO ${ana}`;

/** A real store at revision 2, whose clock moves an hour with each change. */
export async function openShop() {
  const clock = { now: START };
  const { store } = await openTestStore({ clock: () => clock.now });
  await setUpIfNew(store, ADMIN);
  const caller = (name = ADMIN) => operatorOf(store, name);
  /** Gives the revision. */
  async function run(change: string | Command[], as = ADMIN, { door = 'cli', reason = undefined } = {}) {
    clock.now += HOUR;
    const plan = (draft) => (typeof change === 'string' ? runScript(draft, change) : runCommands(draft, change));
    return (await write({ ...(await caller(as)), door }, plan, { reason })).revision;
  }
  const ask = async <Answer>(as: string, asked: Pick<Question<never, Answer>, 'input' | 'run'>, input = {}) =>
    read(await caller(as), (reader) => asked.run(reader, asked.input.parse(input)));
  const askWhole = async (as: string, asked, input = {}) =>
    read(await caller(as), (reader) => wholeAnswer(reader, asked, asked.input.parse(input)));
  await run(SHOP);
  return { store, clock, caller, run, ask, askWhole };
}
