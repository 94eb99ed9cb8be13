// Makes the package in both ways that npm has, installs each in an empty folder, and uses it there.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect } from '@playwright/test';
import writeWorkbook from 'write-excel-file/node';
import { chromiumOnPath } from '../../scripts/chromium.mjs';
import { say } from '../../scripts/run.mjs';
import { ROOT } from '../fixtures/actions';
import { cellOf, openObject, railLink, watchConsole } from '../fixtures/console';
import { ADMIN, Installation, PASSWORD } from '../fixtures/installation';
import { expectCleanContents } from './contents';

const ADDON = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
const scratch = mkdtempSync(join(tmpdir(), 'grantline-package-'));

/** With none of the checkout's programs on PATH, and nothing of the npm that started us. */
function runIn(cwd: string, program: string, ...args: string[]) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|GRANTLINE_)/.test(name),
  );
  const PATH = process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':');
  return execFileSync(program, args, { cwd, env: { ...Object.fromEntries(inherited), PATH }, encoding: 'utf8' });
}

function packed() {
  const [{ filename }] = JSON.parse(runIn(ROOT, 'npm', 'pack', '--json', '--pack-destination', scratch));
  const tarball = join(scratch, filename);
  say(`The tarball has ${(statSync(tarball).size / 1e6).toFixed(1)} MB`);
  return tarball;
}

/** A repository of the files as they are now, committed or not. */
function gitUrl() {
  const repository = join(scratch, 'grantline.git');
  const git = (...args: string[]) => runIn(ROOT, 'git', `--git-dir=${repository}`, `--work-tree=${ROOT}`, ...args);
  runIn(scratch, 'git', 'init', '--quiet', '--bare', repository);
  git('add', '--all');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '--no-gpg-sign', '-m', 'Test');
  return `git+${pathToFileURL(repository)}`;
}

/** SQLite's addon is taken from the checkout, since its own script would download it or compile for minutes. */
function install(source: string) {
  const folder = mkdtempSync(join(scratch, 'installed-'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ allowScripts: { 'better-sqlite3': false } }));
  runIn(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  cpSync(join(ROOT, ADDON), join(folder, ADDON));
  return folder;
}

async function use(folder: string) {
  const members = join(folder, 'members.xlsx');
  await writeWorkbook([
    ['group', 'member'],
    ['analysts', 'ana@example.com'],
  ]).toFile(members);
  const program = join(folder, 'node_modules/.bin/grantline');
  const grantline = new Installation({ program, env: { GRANTLINE_ADMIN: ADMIN } });
  const browser = await chromium.launch({ executablePath: chromiumOnPath() });
  try {
    await grantline.start();
    await grantline.run('import', join(folder, 'node_modules/grantline/examples/show-grants.csv'));
    const page = await browser.newPage();
    const problems = watchConsole(page);
    await page.goto(grantline.printedLink);
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await railLink(page, 'Import').click();
    // A workbook is read by a thread, whose file lies outside both bundles.
    await page.getByLabel('Choose files').setInputFiles(members);
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await page.getByText('Imported 1 file').waitFor();
    await openObject(page, grantline, 'TABLE', 'retail.gold.daily_sales', { tab: 'access' });
    await cellOf(page, 'ana@example.com', 'SELECT').waitFor();
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
    await grantline.dispose();
  }
}

const WAYS = { 'npm pack': packed, ...(!process.argv.includes('--quick') && { 'a git URL': gitUrl }) };

try {
  for (const [way, source] of Object.entries(WAYS)) {
    const start = performance.now();
    say(`Installing from ${way}`);
    const folder = install(source());
    expectCleanContents(join(folder, 'node_modules/grantline'), [
      runIn(scratch, 'npm', 'config', 'get', 'cache').trim(),
    ]);
    await use(folder);
    say(`It imports a file and serves the console (${Math.round((performance.now() - start) / 1000)} s)`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
