/** Paths nest by whole segments. */
import type { Securable } from '@/lib/evaluator/facts';
import type { World } from '../world';

const closed = (path: string): string => (path.endsWith('/') ? path : `${path}/`);

export const isOver = (outer: string, inner: string): boolean => closed(inner).startsWith(closed(outer));

export const isValidPath = (path: string): boolean =>
  closed(path)
    .split('://')[1]
    ?.split('/')
    .slice(0, -1)
    .every((segment) => !['', '.', '..'].includes(segment)) ?? false;

export const locationOver = (world: World, path: string): Securable | undefined =>
  world.securable.find((object) => object.kind === 'EXTERNAL LOCATION' && object.path && isOver(object.path, path));

function role(kind: string): string {
  if (kind === 'EXTERNAL LOCATION') return 'location';
  return kind === 'CATALOG' || kind === 'SCHEMA' ? 'managed' : 'data';
}

const MAY_NOT_OVERLAP = ['location location', 'data data', 'data managed', 'managed data'];

export const overlapsAnother = (world: World, kind: string, path: string): boolean =>
  world.securable.some(
    (other) =>
      other.path !== null &&
      MAY_NOT_OVERLAP.includes(`${role(kind)} ${role(other.kind)}`) &&
      (isOver(other.path, path) || isOver(path, other.path)),
  );
