// @ts-check
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makePortable } from './portable-build.mjs';
import { ROOT, run, say, succeeds } from './run.mjs';

const BUILD_DIR = process.env.GRANTLINE_BUILD_DIR || '.next';
const PACKAGES = ['package.json', 'package-lock.json'];
const LIBRARY = [...PACKAGES, 'tsconfig.json', 'prisma/schema.prisma', 'lib'];
// Prisma's install script would download an engine that we never use. The last options undo those of a calling npm.
const INSTALL =
  'npm install --ignore-scripts --no-save --include=dev --no-audit --no-fund --prefix . --no-global --no-dry-run';
/** These load files of their own. The other packages are bundled, which saves a third of a command's start. */
const UNBUNDLED = ['next', '@prisma/*', 'better-sqlite3', 'pg', 'pino', 'comlink'];
const NOT_BUILT_FROM = /\.test\.ts$|(^|[\\/])(testing|generated)[\\/]/;

/**
 * Installs and builds whatever is missing or out of date.
 * @param {{ build: boolean, sqlite?: boolean }} wanted
 */
export async function prepare({ build, sqlite = true }) {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 20)) {
    throw new Error(`Grantline needs Node 20.20 or later, and this is ${process.version}.`);
  }
  await step('Installing packages', PACKAGES, 'node_modules', () => run(INSTALL, { quiet: true }));
  // Compiling SQLite keeps one core busy, and nothing else needs it before the server starts.
  const jobs = [sqlite && prepareSqlite(), generateClients().then(() => (build ? buildProgram() : undefined))];
  // A failure waits for the other job, so that no compiler is left running behind it.
  await Promise.allSettled(jobs);
  await Promise.all(jobs);
}

/** @returns {Promise<void>} */
function generateClients() {
  return step('Generating the database clients', [...PACKAGES, 'prisma/schema.prisma'], 'lib/store/generated', () =>
    run('node scripts/generate-clients.mjs', { quiet: true }),
  );
}

async function buildProgram() {
  await step('Building the command line', [...LIBRARY, 'scripts/prepare.mjs'], 'dist', () => {
    rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
    const options = [
      '--bundle --splitting --format=esm --platform=node --outdir=dist',
      ...UNBUNDLED.map((name) => `"--external:${name}"`),
      // Bundled CommonJS still requires Node's own modules.
      `"--banner:js=const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);"`,
    ];
    return run(`esbuild lib/cli/main.ts ${options.join(' ')}`, { quiet: true });
  });
  const pages = ['app', 'components', 'next.config.js', 'postcss.config.js', 'tailwind.config.ts'];
  const inputs = [...LIBRARY, ...pages, 'scripts/portable-build.mjs'];
  await step('Building the console (about a minute)', inputs, BUILD_DIR, async () => {
    await run('next build', { quiet: true, env: { NODE_ENV: 'production' } });
    makePortable(join(ROOT, BUILD_DIR));
  });
}

/** Install scripts are off, so the one native module is built here, by its own scripts. */
async function prepareSqlite() {
  if (await succeeds(`node -e "new (require('better-sqlite3'))()"`)) return;
  say('Compiling SQLite (once, about two minutes)');
  // With the headers that came with Node, node-gyp downloads none.
  const nodeHome = dirname(dirname(process.execPath));
  const headers = existsSync(join(nodeHome, 'include/node/node.h')) && { npm_config_nodedir: nodeHome };
  const npmRun = 'npm run --prefix node_modules/better-sqlite3';
  if (await succeeds(`${npmRun} build-release`, { JOBS: 'max', ...headers })) return;
  say('That needs Python, make and a C++ compiler. Fetching the build that better-sqlite3 publishes instead');
  await run(`${npmRun} install`, { quiet: true });
}

/**
 * Does the work unless its output folder was last made from inputs with these very contents.
 * @param {string} doing
 * @param {string[]} inputs
 * @param {string} output
 * @param {() => Promise<void>} work
 */
async function step(doing, inputs, output, work) {
  const stamp = join(ROOT, output, '.made-from');
  const key = hashOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === key) return;
  say(doing);
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, key);
}

/**
 * @param {string[]} inputs
 * @returns {string}
 */
function hashOf(inputs) {
  const hash = createHash('sha256');
  for (const input of inputs) {
    const path = join(ROOT, input);
    const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : [''];
    for (const name of names.sort()) {
      const file = join(path, name);
      if (NOT_BUILT_FROM.test(name) || !statSync(file).isFile()) continue;
      hash.update(`${input}/${name}\0`).update(readFileSync(file));
    }
  }
  return hash.digest('hex');
}
