import { saveLogin } from '@/lib/auth/passwords';
import { newSecret } from '@/lib/auth/secrets';
import { createSessions } from '@/lib/auth/sessions';
import { createToken } from '@/lib/auth/tokens';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { fullName, requirePrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Dialect } from '@/lib/store/db';
import { Store } from '@/lib/store/store';
import { Server } from '../frame/server';
import { importedInstallation } from '../import/imported';
import { KNOWN } from '../metastore/generate';
import type { Installation } from '../metastore/install';
import { Random } from '../metastore/random';
import type { Size } from '../metastore/sizes';
import { Client, type Credentials } from './client';

const SAMPLED_TABLES = 2000;

/** A server, with people signed in to it. */
export interface Served {
  readonly installation: Installation;
  readonly server: Server;
  readonly admin: Client;
  readonly narrow: Client;
  readonly user: Client;
  /** Also removes the installation. */
  close(): Promise<void>;
}

/** One on a seeded metastore. */
export interface Site extends Served {
  readonly size: Size;
  /** Full names, drawn from all catalogs. */
  readonly tables: readonly string[];
}

export async function openSite(
  size: Size,
  seed: number,
  dialect: Dialect,
  settings?: Record<string, string>,
): Promise<Site> {
  const random = new Random(seed);
  const sample = (store: Store): Promise<Pick<Site, 'size' | 'tables'>> =>
    store.read((state) => ({
      size,
      tables: Array.from({ length: SAMPLED_TABLES }, () => fullName(state, anyTable(state, random))),
    }));
  return serve(await importedInstallation(size, seed, dialect), sample, settings);
}

/** `prepare` has the store before the server does, and leaves the known people in it. */
export async function serve<Prepared>(
  installation: Installation,
  prepare: (store: Store) => Promise<Prepared>,
  settings: Record<string, string> = {},
): Promise<Served & Prepared> {
  try {
    const secret = newSecret();
    const credentials: Credentials[] = [];
    const store = await Store.open(installation.location);
    let prepared: Prepared;
    try {
      prepared = await prepare(store);
      for (const name of [KNOWN.admin, KNOWN.narrowUser, KNOWN.user])
        credentials.push(await signIn(store, secret, name));
    } finally {
      await store.close();
    }
    const server = await Server.start(installation, { GRANTLINE_SECRET: secret, ...settings });
    const [admin, narrow, user] = credentials.map((each) => new Client(server.url, each)) as [Client, Client, Client];
    const close = (): Promise<void> => server.stop().then(() => installation.remove());
    return { ...prepared, installation, server, admin, narrow, user, close };
  } catch (error) {
    await installation.remove();
    throw error;
  }
}

async function signIn(store: Store, secret: string, name: string): Promise<Credentials> {
  const principalId = await store.read((state) => requirePrincipal(state, name).id);
  const { token } = await createToken({ store, principalId, door: 'cli' }, { label: 'Benchmark', days: 1 });
  await store.transaction((tx) => saveLogin(tx, principalId, new Date()));
  const cookies = await createSessions(store, { url: 'http://127.0.0.1', secret }).openVouchedFor(principalId);
  const cookie = cookies.map((each) => `${each.name}=${encodeURIComponent(each.value)}`).join('; ');
  return { authorization: `Bearer ${token}`, cookie };
}

function anyTable(state: State, random: Random): Securable {
  const catalogs = state.childrenOf(METASTORE_ID).filter(({ name }) => name !== 'main');
  return random.pick(state.childrenOf(random.pick(state.childrenOf(random.pick(catalogs).id)).id));
}
