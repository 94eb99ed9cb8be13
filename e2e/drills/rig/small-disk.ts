import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../fixtures/actions';

/** A tmpfs in a mount namespace of its own, which needs no root and ends with the processes in it. */
export async function mountSmallDisk(megabytes: number) {
  const path = mkdtempSync(join(tmpdir(), 'grantline-disk-'));
  const isRoot = process.getuid() === 0;
  const script = `mount -t tmpfs -o size=${megabytes}m,mode=700 tmpfs "$0" && echo mounted && read _`;
  const holder = spawn(
    'unshare',
    [...(isRoot ? [] : ['--map-current-user', '--keep-caps']), '--mount', 'sh', '-c', script, path],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  await Promise.race([once(holder.stdout, 'data'), once(holder, 'exit')]);
  if (holder.exitCode !== null) throw new Error('This drill needs a Linux that lets you make a mount namespace.');
  const fromOutside = `/proc/${holder.pid}/root${path}`;
  const filler = join(fromOutside, 'filler');
  return {
    /** As the processes that are run through `prefix` see it. */
    path,
    fromOutside,
    prefix: [
      'nsenter',
      `--target=${holder.pid}`,
      ...(isRoot ? [] : ['--user', '--preserve-credentials']),
      '--mount',
      'env',
      '-C',
      ROOT,
    ],
    fillUpBut(bytes: number) {
      const { bavail, bsize } = statfsSync(fromOutside);
      writeFileSync(filler, Buffer.alloc(bavail * bsize - bytes), { flag: 'a' });
    },
    makeRoom: () => rmSync(filler),
    async dispose() {
      holder.stdin.end();
      await once(holder, 'exit');
      rmSync(path, { recursive: true });
    },
  };
}
