import type { Securable } from './facts';
import type { State } from './state/state';

const URL_PARTS = /^([a-z][a-z0-9+-]*):\/\/([^/]+)((?:\/.*)?)$/i;

/** A storage URL as it is stored, with the scheme and bucket in lower case and no closing slash; null if it is none. */
export function normalPath(url: string): string | null {
  const [, scheme, bucket = '', rest = ''] = URL_PARTS.exec(url.replace(/\/$/, '')) ?? [];
  const segments = [bucket, ...rest.split('/').slice(1)];
  if (!scheme || segments.some((segment) => ['', '.', '..'].includes(segment))) return null;
  return `${scheme}://${bucket}`.toLowerCase() + rest;
}

/** The paths that are over this one, nearest first, without itself. */
export function pathsOver(path: string): string[] {
  const bucketStart = path.indexOf('://') + 3;
  const over: string[] = [];
  for (let end = path.lastIndexOf('/'); end > bucketStart; end = path.lastIndexOf('/', end - 1)) {
    over.push(path.slice(0, end));
  }
  return over;
}

export function* objectsAtOrOver(state: State, path: string): Generator<Securable> {
  for (const prefix of [path, ...pathsOver(path)]) yield* state.atPath.at(prefix);
}

export function* objectsAtOrUnder(state: State, path: string): Generator<Securable> {
  yield* state.atPath.at(path);
  yield* state.underPath.at(path);
}

export function locationOver(state: State, path: string): Securable | undefined {
  return [...objectsAtOrOver(state, path)].find((object) => object.kind === 'EXTERNAL LOCATION');
}
