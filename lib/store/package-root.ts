import { dirname } from 'node:path';

const shared = globalThis as { grantlineRoot?: string };

/**
 * Found by the package's own name, so that it is right from the sources, from the bundle and once installed. Next's
 * copies of this module take it from the command line's, and Next would rewrite an imported `createRequire`.
 */
export const PACKAGE_ROOT = (shared.grantlineRoot ??= dirname(
  process
    .getBuiltinModule('node:module')
    .createRequire(import.meta.url)
    .resolve('grantline/package.json'),
));
