import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * The path of a file that only its owner can read, made by `fill` if it is not there. It appears whole or not at all,
 * so processes that start at once all get the same one.
 */
export function privateFile(folder: string, name: string, fill: (path: string) => void): string {
  const path = join(folder, name);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  const unfinished = `${path}.${randomUUID()}`;
  try {
    writeFileSync(unfinished, '', { mode: 0o600 });
    fill(unfinished);
    linkSync(unfinished, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(unfinished, { force: true });
  }
  return path;
}
