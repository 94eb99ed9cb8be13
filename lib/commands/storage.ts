import { enforce, refusalToUse, refusalToUsePath } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Securable } from '@/lib/evaluator/facts';
import { inWords, refOf } from '@/lib/evaluator/names';
import { locationOver, normalPath, objectsAtOrOver, objectsAtOrUnder } from '@/lib/evaluator/paths';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Viewer } from '@/lib/evaluator/viewer';

/** The privilege that putting each kind on a path takes, on the location over that path. */
export const PATH_PRIVILEGES: Readonly<Record<string, Privilege>> = {
  CATALOG: 'CREATE MANAGED STORAGE',
  SCHEMA: 'CREATE MANAGED STORAGE',
  TABLE: 'CREATE EXTERNAL TABLE',
  VOLUME: 'CREATE EXTERNAL VOLUME',
};

/** A path that is malformed or has nothing over it passes here, and fails in `requirePath`, which ranks lower. */
export function enforcePath(viewer: Viewer, url: string, privilege: Privilege, credential?: Securable): void {
  const path = normalPath(url);
  const location = path === null ? undefined : locationOver(viewer.state, path);
  // Without a credential, a hidden location is answered as an absent one is.
  if (location && (credential || viewer.sees(location))) enforce(refusalToUsePath(viewer, privilege, location));
  else if (credential) enforce(refusalToUse(viewer, privilege, credential));
}

export function requirePath(viewer: Viewer, url: string, credential?: Securable): string {
  // The URL is not repeated, since a malformed one may hold a password.
  const path =
    normalPath(url) ??
    fail('INVALID', "A path is a URL such as s3://bucket/folder, with no empty, '.' or '..' segment.");
  const location = locationOver(viewer.state, path);
  if (!credential && !(location && viewer.sees(location))) {
    fail('INVALID', `No external location that you can see is over the path '${path}'.`);
  }
  return path;
}

function mayOverlap(kind: string, other: string): boolean {
  if (kind === 'EXTERNAL LOCATION' || other === 'EXTERNAL LOCATION') return kind !== other;
  return [kind, other].every((each) => each === 'CATALOG' || each === 'SCHEMA');
}

export function refuseOverlap(viewer: Viewer, kind: string, path: string, replaced?: Securable): void {
  for (const neighbours of [objectsAtOrOver(viewer.state, path), objectsAtOrUnder(viewer.state, path)]) {
    for (const other of neighbours) {
      if (other.id === replaced?.id || mayOverlap(kind, other.kind)) continue;
      const holder = viewer.sees(other) ? `that of ${inWords(refOf(viewer.state, other))}` : 'one that is in use';
      fail('INVALID', `The path '${path}' overlaps ${holder}.`);
    }
  }
}
