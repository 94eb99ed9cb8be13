import { ACCOUNT_USERS, type PrincipalKind } from '@/lib/evaluator/facts';
import { isUpstreamError, type UpstreamError } from '../client/errors';
import type { UpstreamPrincipal } from '../client/scim';
import type { Calls } from './calls';
import { worseOf, type Directory } from './reading';

/** `knownKeys` gives upstream's ids of the principals that the mirror has. */
export async function readDirectory(calls: Calls, knownKeys: (kind: PrincipalKind) => string[]): Promise<Directory> {
  const { scim } = calls.client;
  const directory: Directory = {
    principals: [],
    listedKinds: new Set(['USER', 'SERVICE PRINCIPAL', 'GROUP']),
    unreadGroups: new Set(),
  };
  const note = (error: UpstreamError): void => {
    directory.failure = worseOf(directory.failure, calls.note(null, error));
  };

  for (const kind of scim.kinds) {
    const listed = await calls.attempt(scim.list(kind));
    if (isUpstreamError(listed)) {
      directory.listedKinds.delete(kind);
      note(listed);
      continue;
    }
    const found = new Map(listed.map((principal) => [principal.key, principal]));
    // Pages are counted off from the start, so a deletion between two of them makes the listing skip someone.
    const missing = knownKeys(kind).filter((key) => !found.has(key));
    await calls.forEach([...missing, ...listed.filter(needsMembers).map(({ key }) => key)], async (key) => {
      const principal = await calls.attempt(scim.get(kind, key));
      if (principal && !isUpstreamError(principal)) return void found.set(key, principal);
      if (found.has(key)) directory.unreadGroups.add(key);
      else if (principal) directory.listedKinds.delete(kind);
      if (principal) note(principal);
    });
    for (const principal of found.values()) {
      if (principal.name === '') {
        directory.listedKinds.delete(kind);
        directory.failure ??= 'INCOMPLETE';
      } else if (principal.name !== ACCOUNT_USERS) {
        directory.principals.push(principal);
      }
    }
  }
  return directory;
}

function needsMembers({ kind, name, members, isWorkspaceLocal }: UpstreamPrincipal): boolean {
  return kind === 'GROUP' && members.length === 0 && name !== ACCOUNT_USERS && !isWorkspaceLocal;
}

/** For a token that may not see who is in a group: one that shows no members may have some. */
export function doubtEmptyGroups(directory: Directory): void {
  for (const { key } of directory.principals.filter(needsMembers)) {
    directory.unreadGroups.add(key);
    directory.failure ??= 'INCOMPLETE';
  }
}
