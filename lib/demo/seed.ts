import { setUpIfNew } from '@/lib/auth/set-up';
import type { Draft } from '@/lib/commands/draft';
import { importFacts } from '@/lib/commands/import/import-facts';
import { runCommands } from '@/lib/commands/run';
import { write } from '@/lib/gate/gate';
import { runScript } from '@/lib/sql/run';
import type { Store } from '@/lib/store/store';
import type { Chapter } from './chapter';
import { DEPARTMENTS } from './chapters/departments';
import { lately } from './chapters/lately';
import { LOOSE_ENDS } from './chapters/loose-ends';
import { OUTSIDE } from './chapters/outside';
import { PEOPLE } from './chapters/people';
import { PLATFORM } from './chapters/platform';
import { SALES } from './chapters/sales';
import { ADMIN } from './personas';
import { callerNamed, seedRequests } from './requests';
import { seedReview } from './reviews';

/** Fills an empty store with Fernhill Outfitters, an invented retailer. Each change is authorized like any other. */
export async function seedDemo(store: Store): Promise<void> {
  await setUpIfNew(store, ADMIN);
  for (const chapter of [
    ...PEOPLE,
    ...PLATFORM,
    ...SALES,
    ...DEPARTMENTS,
    ...OUTSIDE,
    ...LOOSE_ENDS,
    ...lately(store.now()),
  ]) {
    const { by, workspace, reason } = chapter;
    await write({ ...(await callerNamed(store, by)), workspace }, (draft) => plan(draft, chapter), { reason });
  }
  await seedRequests(store);
  await seedReview(store);
}

async function plan(draft: Draft, { sql, commands, facts }: Chapter): Promise<void> {
  if (sql) await runScript(draft, sql);
  if (commands) await runCommands(draft, commands);
  if (facts) await importFacts(draft, facts);
}
