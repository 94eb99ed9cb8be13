// @ts-check
// The scripts that set a fresh clone up may import nothing but Node's own modules.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1', npm_config_update_notifier: 'false' };

/**
 * On standard error, so that it never mixes with what a command prints.
 * @param {string} message
 */
export function say(message) {
  console.error(`> ${message}`);
}

/**
 * Runs one of our own command lines, with the packages' programs on PATH. A quiet one shows output only if it fails.
 * @param {string} command
 * @param {{ quiet?: boolean, env?: Record<string, string | undefined> }} [options]
 * @returns {Promise<void>}
 */
export async function run(command, { quiet = false, env } = {}) {
  const child = spawn(command, {
    shell: true,
    cwd: ROOT,
    env: { ...process.env, ...NO_TELEMETRY, PATH: `${ROOT}node_modules/.bin:${process.env.PATH}`, ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (output += chunk));
  await once(child, 'close');
  if (child.exitCode !== 0) throw new Error(`${output}\nThis failed: ${command}`);
}

/**
 * @param {string} command
 * @param {Record<string, string | undefined>} [env]
 * @returns {Promise<boolean>}
 */
export function succeeds(command, env) {
  return run(command, { quiet: true, env }).then(
    () => true,
    () => false,
  );
}

/**
 * @param {Error} error
 * @returns {never}
 */
export function exitWith(error) {
  console.error(error.message);
  process.exit(2);
}
