import { readFileSync } from 'node:fs';
import { join } from 'node:path';

type Manifest = Record<'staticRoutes' | 'dynamicRoutes', { page: string; regex: string }[]>;

/** From a path to the route that serves it, such as `/requests/[id]`: one of a fixed few, whatever was asked for. */
export function routeNamer(buildFolder: string): (path: string) => string {
  const manifest = JSON.parse(readFileSync(join(buildFolder, 'routes-manifest.json'), 'utf8')) as Manifest;
  const fixed = new Set(['/metrics', ...manifest.staticRoutes.map(({ page }) => page)]);
  const patterns = [
    { page: '/_next/[...path]', pattern: /^\/_next\// },
    ...manifest.dynamicRoutes.map(({ page, regex }) => ({ page, pattern: new RegExp(regex) })),
  ];
  return (path) => (fixed.has(path) ? path : (patterns.find(({ pattern }) => pattern.test(path))?.page ?? 'other'));
}
