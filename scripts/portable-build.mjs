// @ts-check
// Next ties a build to the folder and the machine that made it. Every build is untied, so that what is tested is what is packed.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './run.mjs';

/** @typedef {[from: string, to: string]} Replacement */

/** @param {string} build */
export function makePortable(build) {
  rewrite(
    [join(build, 'required-server-files.json'), join(build, 'required-server-files.js')],
    [[`"${resolve(ROOT)}"`, '"."']],
  );
  const serverFiles = readdirSync(join(build, 'server'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /(?<!\.nft)\.js(on)?$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
  const links = join(build, 'node_modules');
  rewrite([...serverFiles, join(build, 'prerender-manifest.json')], [...packageNames(links), ...withoutKeys(build)]);
  rmSync(links, { recursive: true, force: true });
}

/**
 * Next reaches a package that it does not bundle through a link named NAME-HASH, and npm packs no links.
 * @param {string} links
 * @returns {Replacement[]}
 */
function packageNames(links) {
  if (!existsSync(links)) return [];
  return readdirSync(links)
    .flatMap((name) => (name.startsWith('@') ? readdirSync(join(links, name)).map((each) => `${name}/${each}`) : name))
    .map((name) => [name, name.replace(/-[\da-f]+$/, '')]);
}

/**
 * Every holder of a package would know these keys. They are for draft mode and for actions that close over values,
 * and we use neither. No header or cookie equals `false`, and an empty key encrypts nothing.
 * @param {string} build
 * @returns {Replacement[]}
 */
function withoutKeys(build) {
  const { preview } = JSON.parse(readFileSync(join(build, 'prerender-manifest.json'), 'utf8'));
  const { encryptionKey } = JSON.parse(readFileSync(join(build, 'server/server-reference-manifest.json'), 'utf8'));
  return [
    [encryptionKey, ''],
    ...Object.values(preview).map((key) => /** @type {Replacement} */ ([`"${key}"`, 'false'])),
  ];
}

/**
 * @param {string[]} files
 * @param {Replacement[]} replacements
 */
function rewrite(files, replacements) {
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    const rewritten = replacements.reduce((each, [from, to]) => each.replaceAll(from, to), text);
    if (rewritten !== text) writeFileSync(file, rewritten);
  }
}
