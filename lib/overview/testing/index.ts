import { setUpIfNew } from '@/lib/auth/set-up';
import { runCommand } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { queries } from '@/lib/console/queries';
import { read, write } from '@/lib/gate/gate';
import { operatorOf } from '@/lib/server/operator';
import { runScript } from '@/lib/sql/run';
import { openTestStore } from '@/lib/store/testing';

export const ADMIN = 'admin@example.com';
export const ANA = 'ana@example.com';
export const BOB = 'bob@example.com';

/** A metastore with `ANA` and `BOB`, after its admin has run a script. */
export async function metastoreAfter(script: string) {
  const { store } = await openTestStore();
  await setUpIfNew(store, ADMIN);
  const run = async (change: string | Command, as = ADMIN) =>
    write(await operatorOf(store, as), async (draft) => {
      await (typeof change === 'string' ? runScript(draft, change) : runCommand(draft, change));
    });
  const ask = async (as: string, name: keyof typeof queries, input: object, workspace?: string) => {
    const query = queries[name];
    const caller = { ...(await operatorOf(store, as)), workspace };
    return read(caller, (reader) => (query.run as (...args: unknown[]) => never)(reader, query.input.parse(input)));
  };
  await run(`CREATE USER \`${ANA}\`; CREATE USER \`${BOB}\`; ${script}`);
  return { run, ask };
}

export const namesIn = ({ items }: { items: { name: string }[] }) => items.map(({ name }) => name);
