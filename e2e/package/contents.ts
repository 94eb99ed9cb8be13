import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, relative, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from '../fixtures/actions';

const MAX_BYTES = 25_000_000;
const UNWANTED = /\.(test|spec)\.|(^|\/)(testing|e2e|cache|\.env[^/]*|\.npmrc|secret)(\/|$)|\.(map|db|node|tsx?)$/;
/** The keys that Next makes for each build. */
const KEY = /(encryptionKey|previewMode(Id|SigningKey|EncryptionKey))\\?": ?\\?"[\w+/=]{20,}/;
/** How the command line, and Next's chunks, load a package that is not bundled. */
const LOADS = /(?:^import .*from |^\} from |await import\(|\.[xy]\()["']((?:@[\w.-]+\/)?\w[\w.-]*)[/"']/gm;

/** What is installed is small, runs on any machine, and holds no test, secret or path of the machine that built it. */
export function expectCleanContents(folder: string, builtUnder: string[]) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((name) => !name.startsWith('node_modules/'))
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'latin1') }));
  const those = (isFaulty: (file: (typeof files)[number]) => boolean) => files.filter(isFaulty).map(({ name }) => name);
  const paths = [resolve(ROOT), ...builtUnder];

  expect(those(({ name }) => UNWANTED.test(name))).toEqual([]);
  expect(those(({ text }) => KEY.test(text))).toEqual([]);
  expect(those(({ text }) => paths.some((path) => text.includes(`${path}/`) || text.includes(`"${path}"`)))).toEqual(
    [],
  );
  expect(files.reduce((bytes, { text }) => bytes + text.length, 0)).toBeLessThan(MAX_BYTES);

  // Some are loaded only for PostgreSQL, mail or a workbook, so running the program would not show that one is missing.
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const loaded = files
    .filter(({ name }) => /^(dist|lib|\.next\/server)\/.*js$/.test(name))
    .flatMap(({ text }) => Array.from(text.matchAll(LOADS), ([, name]) => name));
  expect(loaded).toEqual(expect.arrayContaining(['pg', 'next']));
  expect([...new Set(loaded)].filter((name) => !isBuiltin(name) && !(name in dependencies))).toEqual([]);
}
