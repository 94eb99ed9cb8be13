import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { ROUTES } from '@/app/api/v1/openapi.json/routes';
import { COMMANDS } from '@/lib/cli/commands';
import manifest from '@/package.json';

const read = (path: string) => readFileSync(path, 'utf8');
const prose = (page: string) => read(page).replace(/^```[^]*?^```/gm, '');
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, first]) => first);

const DOCS = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.includes('.'))
  .map((name) => join('docs', name));
const PAGES = [...readdirSync('.'), ...DOCS, 'lib/proof/README.md'].filter((name) => name.endsWith('.md'));

const LINKS = PAGES.flatMap((page) =>
  captures(prose(page), /\]\((?!https?:)([^)]+)\)/g).map((href) => {
    const [path, anchor] = href.split('#');
    return { page, target: path ? join(dirname(page), path) : page, anchor };
  }),
);

/** As GitHub makes them. */
function anchorsOf(page: string) {
  return captures(prose(page).toLowerCase(), /^#+ (.+)/gm).map((heading) =>
    heading.replace(/[^\w -]/g, '').replaceAll(' ', '-'),
  );
}

test('every link leads to a file, and every anchor to a heading', () => {
  const broken = LINKS.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page, and every image is shown', () => {
  const isLinked = (file: string) =>
    LINKS.some(({ page, target }) => target === file && (page === 'README.md' || !file.endsWith('.md')));
  expect(DOCS.filter((file) => !isLinked(file))).toEqual([]);
});

test('every file or folder of the source that a page names exists', () => {
  const named = PAGES.flatMap((page) =>
    captures(read(page), /`((?:app|components|e2e|lib|prisma|scripts)\/[\w./-]*)`/g),
  );
  expect(named.filter((path) => !existsSync(path))).toEqual([]);
});

test('every npm script that a page names exists', () => {
  const named = PAGES.flatMap((page) => captures(read(page), /npm run ([\w:]*\w)/g));
  expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(named));
});

test('docs/api.md has a row for every command, and for no other', () => {
  const program = new Command();
  for (const register of COMMANDS) register(program);
  const [commandLine] = read('docs/api.md').split('\n## API\n');
  const listed = captures(commandLine, /^\| `([a-z-]+)/gm);
  expect(new Set(listed)).toEqual(new Set(program.commands.map((command) => command.name())));
});

test('docs/api.md has every call of /api/v1, and no other', () => {
  const calls = Object.entries(ROUTES).flatMap(([path, { handlers }]) =>
    Object.keys(handlers).map((method) => `${method} ${path.slice(1)}`),
  );
  const listed = captures(read('docs/api.md'), /^\| `([A-Z]+ [a-z][^`]*)`/gm);
  expect(listed.sort()).toEqual(calls.sort());
});
