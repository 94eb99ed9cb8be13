import { label, objectById, type World } from './reference/world';

/**
 * A world as sorted lines of text, for comparing two and for reading a failure. Ids up to `lastOldId` are shown, so
 * that an object that was kept differs from one that was made anew.
 */
export function describeWorld(world: World, lastOldId = 0): string[] {
  const nameOf = (id: number | null): string => {
    const object = objectById(world, id);
    const named = [...world.principal, ...world.workspace].find((row) => row.id === id);
    const name = object ? label(world, object) : (named?.name ?? world.governedTag.find((tag) => tag.id === id)?.key);
    if (id !== null && name === undefined) throw new Error(`A fact refers to ${id}, which does not exist.`);
    return id !== null && id <= lastOldId ? `${name}#${id}` : (name ?? 'unknown');
  };
  const line = (...words: unknown[]): string => words.filter(Boolean).join(' ');
  const lines = [
    ...world.workspace.map(({ id }) => line('workspace', nameOf(id))),
    ...world.governedTag.map(({ id, allowedValues }) => line('tag', nameOf(id), allowedValues)),
    ...world.principal.map(({ id, kind, active, accountAdmin, workspaceId }) =>
      line(kind, nameOf(id), !active && 'inactive', accountAdmin && 'admin', workspaceId && nameOf(workspaceId)),
    ),
    ...world.membership.map((row) => line('member', nameOf(row.memberId), 'of', nameOf(row.groupId))),
    ...world.securable.map(({ id, subtype, ownerId, isolated, path, sourcesUnknown }) =>
      line(nameOf(id), subtype, 'owner', nameOf(ownerId), isolated && 'isolated', path, sourcesUnknown && 'unchecked'),
    ),
    ...world.grant.map(({ privilege, securableId, granteeId, expiresAt }) =>
      line(
        'grant',
        privilege,
        'on',
        nameOf(securableId),
        'to',
        nameOf(granteeId),
        expiresAt && `ends in ${expiresAt - world.now}`,
      ),
    ),
    ...world.binding.map((row) =>
      line('bind', nameOf(row.securableId), nameOf(row.workspaceId), row.readOnly && 'read only'),
    ),
    ...world.source.map((row) =>
      line(
        'source of',
        nameOf(row.securableId),
        row.privilege,
        row.lostName ? `lost ${row.lostName}` : nameOf(row.targetId),
      ),
    ),
    ...world.link.map((row) => line('link', row.kind, nameOf(row.fromId), 'to', nameOf(row.toId))),
  ];
  return [...new Set(lines)].sort();
}
