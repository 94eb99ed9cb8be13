import { onTestFinished } from 'vitest';
import { Store, type StoreOptions } from '../store';
import { scratchDatabase, TEST_DATABASE_URL } from './databases';

type Clock = Pick<StoreOptions, 'clock'>;

/** An empty database of the kind under test. For `beforeAll`; call `dispose` in `afterAll`. */
export async function createTestDatabase(options: Clock = {}) {
  const { location, remove } = await scratchDatabase(TEST_DATABASE_URL);
  const stores: Store[] = [];
  return {
    location,
    /** Another store on the same database, as a restart or a second process would have. */
    open: async () => {
      const store = await Store.open({ ...location, ...options });
      stores.push(store);
      return store;
    },
    dispose: async () => {
      await Promise.all(stores.map((store) => store.close()));
      await remove();
    },
  };
}

/** A store that is not set up yet, and is removed when the running test ends. */
export async function openTestStore(options: Clock = {}) {
  const { location, open, dispose } = await createTestDatabase(options);
  onTestFinished(dispose);
  return { store: await open(), reopen: open, location };
}
