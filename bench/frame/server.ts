import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/store/package-root';
import type { Installation } from '../metastore/install';

/** The built `grantline serve`, on a loopback port of its own. */
export class Server {
  private constructor(
    private readonly child: ChildProcess,
    readonly url: string,
  ) {}

  static async start({ env, location }: Installation, settings: Record<string, string> = {}): Promise<Server> {
    // A developer's own settings must never lead the benchmark to their data, or to their upstream.
    const inherited = Object.entries(process.env).filter(([name]) => !/^GRANTLINE_(?!BUILD_DIR)/.test(name));
    const logFile = join(location.dataDir, 'server.log');
    const log = openSync(logFile, 'a');
    const child = spawn(process.execPath, ['bin/grantline.js', 'serve'], {
      cwd: PACKAGE_ROOT,
      env: { ...(Object.fromEntries(inherited) as NodeJS.ProcessEnv), ...env, PORT: '0', ...settings },
      stdio: ['ignore', 'pipe', log],
    });
    closeSync(log);
    const kill = (): boolean => child.kill();
    process.once('exit', kill);
    child.once('exit', () => process.off('exit', kill));
    const url = await new Promise<string>((resolve, reject) => {
      let printed = '';
      child.stdout?.on('data', (chunk: Buffer) => {
        const [, found] = /ready at (\S+)\n/.exec((printed += chunk.toString())) ?? [];
        if (found) resolve(found);
      });
      child.once('exit', () => printed.includes('ready at') || reject(new Error(readFileSync(logFile, 'utf8'))));
    });
    return new Server(child, url);
  }

  residentMegabytes(): number {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(this.child.pid)], { encoding: 'utf8' })) / 1024;
  }

  async stop(): Promise<void> {
    if (this.child.kill()) await once(this.child, 'exit');
  }
}
