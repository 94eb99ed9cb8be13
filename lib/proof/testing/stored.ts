/** Random histories on the real store. */
import type { Store } from '@/lib/store/store';
import { createTestDatabase } from '@/lib/store/testing';
import { Dice } from './dice';
import { randomAttempt, type Attempt } from './random-command';
import { HOUR } from './random-world';
import { changed, changesBetween, perform } from './real';
import { noRows, type World } from './reference/world';

export interface Revision {
  revision: number;
  /** As it stood then; `now` is the time of the revision. */
  world: World;
}

/** A store whose first revision is a world. Its clock moves with each command, so that grants end on the way. */
export class StoredWorld {
  readonly revisions: Revision[] = [];

  private constructor(
    readonly store: Store,
    private readonly present: { world: World },
  ) {}

  static async open(world: World, work: (stored: StoredWorld) => Promise<void>): Promise<void> {
    const present = { world };
    const database = await createTestDatabase({ clock: () => present.world.now });
    try {
      const stored = new StoredWorld(await database.open(), present);
      const facts = changesBetween({ ...world, ...noRows() }, world).sort((a, b) => a.after!.id - b.after!.id);
      const { revision } = await stored.store.write({ principalId: null, door: 'setup' }, (draft) => {
        for (const { type, after } of facts) draft.add(type, after!);
      });
      stored.revisions.push({ revision, world });
      await work(stored);
    } finally {
      await database.dispose();
    }
  }

  get world(): World {
    return this.present.world;
  }

  /** True if the command made a revision. */
  async attempt(rolls: number[], adapt = (attempt: Attempt): Attempt => attempt): Promise<boolean> {
    const before = (this.present.world = { ...this.world, now: this.world.now + HOUR / 10 });
    const { changes } = await perform(this.store, adapt(randomAttempt(before, new Dice(rolls))));
    if (changes.length === 0) return false;
    this.present.world = changed(before, changes);
    this.revisions.push({ revision: this.revisions.length + 1, world: this.world });
    return true;
  }
}
