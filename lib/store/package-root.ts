import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** Found by the package's own name, so that it is right from the sources, from the bundle and once installed. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('grantline/package.json'));
