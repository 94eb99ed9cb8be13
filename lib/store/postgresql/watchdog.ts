import type { Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { LOCK_WAIT_MS } from '../db';

const CONNECT_WAIT_MS = 10_000;
/** After which a connection in use makes us ask whether the server is still there. */
const SILENCE_MS = 2000;
const PROBE_WAIT_MS = 5000;

/** Parameters in the URL override these. */
export function settingsFor(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    connectionTimeoutMillis: CONNECT_WAIT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_WAIT_MS,
  };
}

/**
 * Breaks the connections to a server that hangs, so that their queries fail. A short time limit on queries would also
 * fail those that wait for a large import, or are just slow; so a silent connection is kept while a new one is answered.
 */
export class Watchdog {
  private probing?: Promise<boolean>;

  constructor(
    private readonly url: string,
    private readonly longestSilenceMs = LOCK_WAIT_MS + 30_000,
  ) {}

  watchPool(pool: pg.Pool): void {
    pool.on('connect', (client) => this.watch(client));
    pool.on('acquire', (client) => socketOf(client).setTimeout(SILENCE_MS));
    pool.on('release', (_, client) => socketOf(client).setTimeout(0));
  }

  watch(client: pg.ClientBase): void {
    const socket = socketOf(client);
    socket.setTimeout(SILENCE_MS).on('timeout', () => void this.attendTo(socket));
  }

  private async attendTo(socket: Socket): Promise<void> {
    const traffic = (): number => socket.bytesRead + socket.bytesWritten;
    const [before, since] = [traffic(), performance.now()];
    const isSilent = (): boolean => !socket.destroyed && Boolean(socket.timeout) && traffic() === before;
    // A timer that our own work held up fires before what arrived meanwhile is read.
    for (await setTimeout(10); isSilent(); await setTimeout(SILENCE_MS, undefined, { ref: false })) {
      const isAlive = performance.now() - since < this.longestSilenceMs && (await this.serverAnswers());
      await setTimeout(10);
      if (!isAlive && isSilent()) socket.destroy(new Error('PostgreSQL does not answer.'));
    }
  }

  private serverAnswers(): Promise<boolean> {
    return (this.probing ??= this.probe().finally(() => (this.probing = undefined)));
  }

  private async probe(): Promise<boolean> {
    const client = new pg.Client({ connectionString: this.url, connectionTimeoutMillis: PROBE_WAIT_MS });
    try {
      await client.on('error', () => undefined).connect();
      return true;
    } catch (error) {
      // A refusal, as of one connection too many, is an answer.
      return error instanceof pg.DatabaseError;
    } finally {
      void client.end();
    }
  }
}

function socketOf(client: pg.ClientBase): Socket {
  return (client as pg.Client).connection.stream as Socket;
}
