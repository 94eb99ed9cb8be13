import type { Context } from './context';
import type { Securable } from './facts';
import { givenBy, isLive } from './holding';
import { granteeName } from './names';
import { compareText } from './order';
import { placesUpFrom, type Place } from './place';

/** One row of SHOW GRANTS. Grants that differ only in their end are one row. */
export interface GrantRow {
  readonly granteeId: number;
  readonly granteeName: string;
  readonly privilege: string;
  /** Where it was granted: the object itself, a container or the metastore. */
  readonly on: Securable;
  /** The latest end; null if one of them has none. */
  expiresAt: number | null;
  /** False for what an import brought that does not apply here. It gives nothing. */
  readonly recognised: boolean;
}

/** The live grants on an object and those that pass down to it, by grantee, then widest level first. */
export function listGrants(context: Context, place: Place, include: (granteeId: number) => boolean): GrantRow[] {
  const { state } = context;
  const rows = new Map<string, GrantRow>();
  for (const level of placesUpFrom(state, place).reverse()) {
    const isMetastore = level.object.kind === 'METASTORE';
    for (const grant of state.grantsOn(level.object.id)) {
      const { granteeId, privilege, expiresAt } = grant;
      const passesDown =
        (!isMetastore || privilege === 'READ METADATA') && givenBy(grant, level, context) & place.shape.applies;
      if (!(level === place ? isLive(grant, context) : passesDown) || !include(granteeId)) continue;
      const key = `${level.object.id} ${granteeId} ${privilege}`;
      const row = rows.get(key);
      if (row) {
        row.expiresAt = row.expiresAt === null || expiresAt === null ? null : Math.max(row.expiresAt, expiresAt);
      } else {
        const recognised = (level.shape.privileges as readonly string[]).includes(privilege);
        rows.set(key, {
          granteeId,
          granteeName: granteeName(state, granteeId),
          privilege,
          on: level.object,
          expiresAt,
          recognised,
        });
      }
    }
  }
  return [...rows.values()].sort((a, b) => compareText(a.granteeName, b.granteeName));
}
