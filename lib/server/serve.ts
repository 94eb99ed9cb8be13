import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { GuessLimiter } from '@/lib/auth/guess-limiter';
import { createIdentityProvider } from '@/lib/auth/oidc/provider';
import { newSecret } from '@/lib/auth/secrets';
import { createSessions } from '@/lib/auth/sessions';
import { fail } from '@/lib/evaluator/errors';
import { SEND_TIMEOUT_MS } from '@/lib/notifications/outlets';
import { PACKAGE_ROOT } from '@/lib/store/package-root';
import { privateFile } from '@/lib/store/private-file';
import { clientAddress } from './client-address';
import { demoSettings, openDemo } from './demo';
import { firstLink } from './first-link';
import { jobsOf } from './job-list';
import { startJobs } from './jobs';
import { openStore } from './operator';
import { ADDRESS_HEADER, PATH_HEADER, shareRuntime, type Runtime } from './runtime';
import { publicUrl, readSettings, type Settings } from './settings';

const DRAIN_MS = 10_000;

export interface ServeOptions {
  demo?: boolean;
  /** Next's development mode. */
  dev?: boolean;
}

/** Serves until a signal asks it to stop. */
export async function serve({ demo = false, dev = false }: ServeOptions): Promise<void> {
  if (!dev && !existsSync(join(PACKAGE_ROOT, process.env.GRANTLINE_BUILD_DIR || '.next', 'BUILD_ID'))) {
    fail('INVALID', `The console is not built yet. Run 'npm run build' in ${PACKAGE_ROOT}.`);
  }
  const wanted = demo ? demoSettings(process.env) : readSettings(process.env);
  const stopping = new Promise((resolve) =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => process.on(signal, resolve)),
  );

  // Listening comes first, so that a port in use is reported before a long load.
  let handle: RequestListener = (_, response) => response.writeHead(503, { 'retry-after': '1' }).end('Starting\n');
  const server = createServer((request, response) => {
    request.headers[ADDRESS_HEADER] = clientAddress(request, wanted.proxies);
    request.headers[PATH_HEADER] = request.url;
    handle(request, response);
  });
  const settings = { ...wanted, port: await listen(server, wanted) };
  const opened = await openRuntime(settings, demo);
  const stopJobs = startJobs(jobsOf(opened));
  try {
    shareRuntime(opened);
    const welcome = demo ? 'This is the demo: nothing is kept.' : await firstLink(opened, settings.admin);
    handle = await startNext(server, settings, dev);
    if (!demo) console.log(`Data is kept in ${settings.databaseUrl ? 'PostgreSQL' : settings.dataDir}`);
    if (opened.oidc) console.log(`The identity provider must allow the redirect URI ${opened.oidc.callbackUrl}`);
    console.log([`Grantline is ready at ${opened.url}`, welcome].filter(Boolean).join('\n'));
    await stopping;
    await Promise.race([once(server.close(), 'close'), setTimeout(dev ? 0 : DRAIN_MS)]);
  } finally {
    await stopJobs();
    await opened.store.close();
  }
}

async function listen(server: Server, { host, port }: Settings): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) =>
    fail(
      'UNAVAILABLE',
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what uses it, or set PORT to another.`
        : `Cannot listen on ${host}:${port} (${error.code}). Check GRANTLINE_HOST and PORT.`,
    ),
  );
  return (server.address() as AddressInfo).port;
}

async function openRuntime(settings: Settings, demo: boolean): Promise<Runtime> {
  const url = publicUrl(settings);
  const secret =
    settings.secret ??
    readFileSync(
      privateFile(settings.dataDir, 'secret', (path) => writeFileSync(path, newSecret(), { flush: true })),
      'utf8',
    );
  const store = await openStore(settings);
  const auth = {
    store,
    sessions: createSessions(store, { url, secret }),
    limiter: new GuessLimiter(),
    oidc: settings.oidc && createIdentityProvider(settings.oidc, url),
    passwordsOff: settings.passwordsOff,
  };
  const { mail, allowPrivateWebhooks: allowPrivate } = settings;
  const outlets = { url, mail, allowPrivate, isDemo: demo, timeoutMs: SEND_TIMEOUT_MS };
  return { ...auth, url, outlets, demo: demo ? await openDemo(auth) : null };
}

async function startNext(httpServer: Server, { host, port }: Settings, dev: boolean): Promise<RequestListener> {
  // Next and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const app = next({ dir: PACKAGE_ROOT, dev, hostname: host, port, httpServer });
  await app.prepare();
  const handler = app.getRequestHandler();
  return (request, response) => void handler(request, response);
}
