import { join } from 'node:path';
import type { Worker, WorkerOptions } from 'node:worker_threads';
import { PACKAGE_ROOT } from './package-root';

/** Runs one of the package's `-thread.mjs` files, which ship unbundled, without the flags of this process. */
export function startThread(file: `lib/${string}-thread.mjs`, options: WorkerOptions): Worker {
  // Not imported by name, or Next would try to bundle the thread's file.
  const threads = process.getBuiltinModule('node:worker_threads');
  return new threads.Worker(join(PACKAGE_ROOT, file), { ...options, execArgv: [] });
}
