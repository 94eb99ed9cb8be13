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
import { KNOWN } from '../metastore/generate';
import { seededInstallation, type Installation } from '../metastore/install';
import { Random } from '../metastore/random';
import type { Size } from '../metastore/sizes';
import { Client, type Credentials } from './client';

const SAMPLED_TABLES = 2000;

/** A server on a seeded metastore, with people signed in to it. */
export interface Site {
  readonly size: Size;
  readonly server: Server;
  readonly admin: Client;
  readonly narrow: Client;
  readonly user: Client;
  /** Full names, drawn from all catalogs. */
  readonly tables: readonly string[];
  /** The revision in the middle of the log, which is the furthest from both of its ends. */
  readonly middleRevision: number;
  close(): Promise<void>;
}

export async function openSite(
  size: Size,
  seed: number,
  dialect: Dialect,
  settings: Record<string, string> = {},
): Promise<Site> {
  const installation = await seededInstallation(size, seed, dialect);
  try {
    const secret = newSecret();
    const { credentials, ...facts } = await prepare(installation, secret, new Random(seed));
    const server = await Server.start(installation, { GRANTLINE_SECRET: secret, ...settings });
    const [admin, narrow, user] = credentials.map((each) => new Client(server.url, each)) as [Client, Client, Client];
    return {
      size,
      server,
      admin,
      narrow,
      user,
      ...facts,
      close: () => server.stop().then(() => installation.remove()),
    };
  } catch (error) {
    await installation.remove();
    throw error;
  }
}

async function prepare(
  { location }: Installation,
  secret: string,
  random: Random,
): Promise<Pick<Site, 'tables' | 'middleRevision'> & { credentials: Credentials[] }> {
  const store = await Store.open(location);
  try {
    const credentials: Credentials[] = [];
    for (const name of [KNOWN.admin, KNOWN.narrowUser, KNOWN.user]) credentials.push(await signIn(store, secret, name));
    return await store.read((state) => ({
      credentials,
      tables: Array.from({ length: SAMPLED_TABLES }, () => fullName(state, anyTable(state, random))),
      middleRevision: Math.ceil((state.revision + 1) / 2),
    }));
  } finally {
    await store.close();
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
