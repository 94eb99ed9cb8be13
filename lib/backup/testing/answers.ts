import { whoCanQuestion } from '@/lib/access/who-can';
import { read } from '@/lib/gate/gate';
import { operatorOf } from '@/lib/server/operator';
import type { Store } from '@/lib/store/store';

const TABLES = ['sales.curated.customers', 'sales.curated.products', 'sales.raw.till_receipts'];

/** Who can read some of the demo's tables. */
export async function readersIn(store: Store) {
  return read({ ...(await operatorOf(store)), seesAll: true }, async (reader) => {
    const readers: Record<string, string[]> = {};
    for (const name of TABLES) {
      const input = whoCanQuestion.input.parse({ privilege: 'SELECT', kind: 'TABLE', name });
      readers[name] = (await whoCanQuestion.run(reader, input)).items.map((item) => item.name);
    }
    return readers;
  });
}
