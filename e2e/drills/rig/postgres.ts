import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
const AS_OWNER = process.getuid() === 0 ? ['runuser', '-u', 'nobody', '--'] : [];

function programsFolder() {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...process.env.PATH.split(delimiter), ...debian.map((version) => join(DEBIAN, version, 'bin'))];
  const found = folders.find((folder) => existsSync(join(folder, 'initdb')));
  if (!found) throw new Error('Install PostgreSQL and put its initdb on PATH.');
  return found;
}

export function giveToPostgres(path: string) {
  if (AS_OWNER.length > 0) execFileSync('chown', ['-R', 'nobody', path]);
}

/** A throwaway PostgreSQL on a loopback port, which a drill may stop and start. */
export class Postgres {
  url = '';
  private readonly folder = mkdtempSync(join(tmpdir(), 'grantline-postgres-'));
  private isRunning = false;

  static async create() {
    const postgres = new Postgres();
    const password = randomUUID();
    writeFileSync(join(postgres.folder, 'password'), password);
    giveToPostgres(postgres.folder);
    await postgres.run(
      'initdb',
      '-D data -U grantline --pwfile password -A scram-sha-256 -E UTF8 --no-sync --locale C'.split(' '),
    );
    const free = createServer().listen(0, '127.0.0.1');
    await once(free, 'listening');
    postgres.url = `postgresql://grantline:${password}@127.0.0.1:${(free.address() as AddressInfo).port}/postgres`;
    await once(free.close(), 'close');
    await postgres.start();
    return postgres;
  }

  /** `prefix` is a command that it is run through. */
  async start(prefix: string[] = []) {
    if (this.isRunning) return;
    // Killing a process loses nothing that it has written, synced or not.
    const options = `-p ${new URL(this.url).port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off`;
    await this.run(
      'pg_ctl',
      ['start', '-D', join(this.folder, 'data'), '--wait', '--log', join(this.folder, 'log'), '--options', options],
      prefix,
    );
    this.isRunning = true;
  }

  /** `immediate` is a crash, from which the next start recovers. */
  async stop(mode: 'fast' | 'immediate') {
    if (this.isRunning) await this.run('pg_ctl', ['stop', '-D', 'data', '--mode', mode]);
    this.isRunning = false;
  }

  async dispose() {
    await this.stop('immediate');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private run(program: string, args: string[], prefix: string[] = []) {
    const [command, ...rest] = [...prefix, ...AS_OWNER, join(programsFolder(), program), ...args];
    return promisify(execFile)(command, rest, { cwd: this.folder });
  }
}
