import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { GuessLimiter } from '@/lib/auth/guess-limiter';
import { createIdentityProvider } from '@/lib/auth/oidc/provider';
import { createSessions } from '@/lib/auth/sessions';
import { fail } from '@/lib/evaluator/errors';
import { keepHeapTight } from '@/lib/heap';
import { Rates } from '@/lib/http/rates';
import { startJobs } from '@/lib/jobs';
import { shareLog } from '@/lib/log';
import { SEND_TIMEOUT_MS } from '@/lib/notifications/outlets';
import { PACKAGE_ROOT } from '@/lib/store/package-root';
import { demoSettings, openDemo } from './demo';
import { firstLink } from './first-link';
import { frontDoor } from './front-door';
import { jobsOf } from './job-list';
import { Listener } from './listener';
import { captureConsole, createLog } from './logging';
import { Metrics } from './metrics';
import { openStore } from './operator';
import { routeNamer } from './route-names';
import { shareRuntime, type Runtime } from './runtime';
import { installationSecret } from './secret';
import { publicUrl, readSettings, type Settings } from './settings';
import { createVault } from './vault';

const DRAIN_MS = 10_000;
/** From the signal to the exit, whatever hangs: enough for a message that is being sent, and under Kubernetes' 30 s. */
const STOP_MS = 25_000;

export interface ServeOptions {
  demo?: boolean;
  /** Next's development mode. */
  dev?: boolean;
}

/** Serves until a signal asks it to stop. What a person should read goes to stdout, and the log to stderr. */
export async function serve({ demo = false, dev = false }: ServeOptions): Promise<void> {
  const build = join(PACKAGE_ROOT, process.env.GRANTLINE_BUILD_DIR || '.next');
  if (!dev && !existsSync(join(build, 'BUILD_ID'))) {
    fail('INVALID', `The console is not built yet. Run 'npm run build' in ${PACKAGE_ROOT}.`);
  }
  const wanted = demo ? demoSettings(process.env) : readSettings(process.env);
  const stopping = new Promise((resolve) =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => process.on(signal, resolve)),
  );
  const logger = createLog(wanted.logLevel, process.stderr);
  shareLog(logger);

  // Listening comes first, so that a port in use is reported before a long load.
  const listener = new Listener();
  const settings = { ...wanted, port: await listener.listen(wanted) };
  // Next loads while the database is being waited for. A failure is thrown where it is awaited.
  const starting = startNext(listener.server, settings, dev);
  starting.catch(() => undefined);
  const runtime = await openRuntime(settings, demo);
  if (!dev) keepHeapTight();
  const stopJobs = startJobs(jobsOf(runtime));
  const releaseConsole = dev ? undefined : captureConsole(logger);
  let drained: Promise<void> | undefined;
  try {
    shareRuntime(runtime);
    const welcome = demo ? 'This is the demo: nothing is kept.' : await firstLink(runtime, settings.admin);
    listener.handle = frontDoor(await starting, {
      runtime,
      logger,
      metrics: settings.metricsToken ? new Metrics(runtime.store, settings.metricsToken) : undefined,
      routeOf: dev ? () => 'other' : routeNamer(build),
      proxies: settings.proxies,
      dev,
    });
    const ready = `Grantline is ready at ${runtime.url}`;
    console.log([...(demo ? [] : remarksOn(settings, runtime)), ready, welcome].filter(Boolean).join('\n'));
    await stopping;
    logger.info('Stopping');
    drained = Promise.race([listener.drain(), setTimeout(dev ? 0 : DRAIN_MS)]);
  } finally {
    const closed = Promise.all([drained, stopJobs()]).then(() => runtime.store.close());
    const late = setTimeout(STOP_MS).then(() => logger.warn('Stopped with work unfinished'));
    await Promise.race([closed, late]).finally(releaseConsole);
  }
}

function remarksOn({ databaseUrl, dataDir, secret }: Settings, { oidc }: Runtime): unknown[] {
  return [
    `Data is kept in ${databaseUrl ? 'PostgreSQL' : dataDir}`,
    databaseUrl &&
      !secret &&
      `Its secret is in ${join(dataDir, 'secret')}. Give other instances that as GRANTLINE_SECRET`,
    oidc && `The identity provider must allow the redirect URI ${oidc.callbackUrl}`,
  ];
}

async function openRuntime(settings: Settings, demo: boolean): Promise<Runtime> {
  const url = publicUrl(settings);
  const secret = installationSecret(settings);
  const store = await openStore(settings);
  const auth = {
    store,
    sessions: createSessions(store, { url, secret }),
    limiter: new GuessLimiter(store, secret),
    oidc: settings.oidc && createIdentityProvider(settings.oidc, url),
    passwordsOff: settings.passwordsOff,
  };
  const { mail, allowPrivateWebhooks: allowPrivate } = settings;
  const outlets = { url, mail, allowPrivate, isDemo: demo, timeoutMs: SEND_TIMEOUT_MS, vault: createVault(secret) };
  const rates = new Rates(settings.callsPerSecond);
  return {
    ...auth,
    url,
    outlets,
    rates,
    upstream: settings.upstream,
    demo: demo ? await openDemo(auth, settings) : null,
  };
}

async function startNext(server: Server, { host, port }: Settings, dev: boolean): Promise<RequestListener> {
  // Next and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  // Next takes every request with `Upgrade` off the server that it is given, past the front door. Only hot reloading needs that.
  const app = next({ dir: PACKAGE_ROOT, dev, hostname: host, port, httpServer: dev ? server : createServer() });
  await app.prepare();
  const handler = app.getRequestHandler();
  return (request, response) => void handler(request, response);
}
