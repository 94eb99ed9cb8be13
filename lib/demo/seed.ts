import { setUpIfNew } from '@/lib/auth/set-up';
import type { Draft } from '@/lib/commands/draft';
import { importFacts } from '@/lib/commands/import/import-facts';
import { runCommands } from '@/lib/commands/run';
import { write } from '@/lib/gate/gate';
import { runScript } from '@/lib/sql/run';
import type { DatabaseLocation } from '@/lib/store/db';
import { Store } from '@/lib/store/store';
import { daysAfter, type Chapter } from './chapter';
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

const FOUNDING = [...PEOPLE, ...PLATFORM, ...SALES, ...DEPARTMENTS, ...OUTSIDE, ...LOOSE_ENDS];

/**
 * Fills an empty database with Fernhill Outfitters, an invented retailer. Each change is authorized like any other, and
 * is dated back, so that every day of the last year has an answer.
 */
export async function seedDemo({ dataDir, databaseUrl }: DatabaseLocation): Promise<void> {
  let daysAgo = 400;
  const store = await Store.open({ dataDir, databaseUrl, clock: () => Date.parse(daysAfter(Date.now(), -daysAgo)) });
  try {
    await setUpIfNew(store, ADMIN);
    for (const chapter of FOUNDING) {
      daysAgo -= 1;
      await save(store, chapter);
    }
    const recent = lately(Date.now());
    for (const [index, chapter] of recent.entries()) {
      daysAgo = 5 * (recent.length - index);
      await save(store, chapter);
    }
    daysAgo = 0;
    await seedRequests(store);
    await seedReview(store);
  } finally {
    await store.close();
  }
}

async function save(store: Store, chapter: Chapter): Promise<void> {
  const { by, workspace, reason } = chapter;
  await write({ ...(await callerNamed(store, by)), workspace }, (draft) => plan(draft, chapter), { reason });
}

async function plan(draft: Draft, { sql, commands, facts }: Chapter): Promise<void> {
  if (sql) await runScript(draft, sql);
  if (commands) await runCommands(draft, commands);
  if (facts) await importFacts(draft, facts);
}
