import { z } from 'zod';
import { refusalToRevoke, type Refusal } from '@/lib/evaluator/authority';
import type { Caveat } from '@/lib/evaluator/caveats';
import type { PrincipalKind, Securable } from '@/lib/evaluator/facts';
import { caveatsOfMirrorAt } from '@/lib/evaluator/gaps';
import type { GrantRow } from '@/lib/evaluator/listing';
import { memo } from '@/lib/evaluator/memo';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Reader } from '@/lib/gate/gate';
import { timedQuestion, whenFields } from '@/lib/history/past';
import { filterField, matching, pageFields, pageOf, type Page } from '@/lib/paging';
import { objectFields } from '@/lib/questions/fields';
import { timeCell } from '@/lib/questions/question';

const permissionsInput = z.strictObject({ ...objectFields, filter: filterField, ...whenFields, ...pageFields });

export interface ListedGrant extends Pick<GrantRow, 'privilege' | 'recognised' | 'expiresAt'> {
  on: ObjectRef;
  inherited: boolean;
  /** Why the caller may not revoke it where it was granted. */
  refusal: Refusal;
  /** Its end has passed, and it counts until the connected metastore drops it. */
  overdue: boolean;
}

export interface PermissionRow {
  name: string;
  kind: PrincipalKind | 'RECIPIENT';
  active: boolean;
  grants: ListedGrant[];
}

/** A row for each grantee. `limited` says that only the grants to the caller's own identities are shown. */
function listPermissions(
  { viewer, state }: Reader,
  input: z.output<typeof permissionsInput>,
): Page<PermissionRow> & { limited: boolean; caveats: Caveat[] } {
  const object = viewer.find(input);
  const byGrantee = new Map<string, GrantRow[]>();
  for (const row of viewer.grantsOn(object)) memo(byGrantee, row.granteeName, () => []).push(row);

  const refusals = new Map<Securable, Refusal>();
  const rowOf = ([name, rows]: [string, GrantRow[]]): PermissionRow => {
    const { kind = 'RECIPIENT' as const, active = true } = state.principals.get(rows[0]?.granteeId ?? 0) ?? {};
    const grants = rows.map(({ privilege, recognised, expiresAt, on }) => ({
      privilege,
      recognised,
      expiresAt,
      overdue: expiresAt !== null && expiresAt <= viewer.context.now,
      on: refOf(state, on),
      inherited: on.id !== object.id,
      refusal: memo(refusals, on, () => refusalToRevoke(viewer, on)),
    }));
    return { name, kind, active, grants };
  };
  const shown = matching([...byGrantee], input.filter, ([name]) => name);
  return {
    ...pageOf(shown, input, ([name]) => name, rowOf),
    limited: !viewer.seesAllGrantsOn(object),
    caveats: caveatsOfMirrorAt(state, object),
  };
}

export const permissionsQuestion = timedQuestion({
  input: permissionsInput,
  run: listPermissions,
  table: ({ items }) => ({
    columns: ['Principal', 'ActionType', 'ObjectType', 'ObjectKey', 'Until'],
    rows: items.flatMap(({ name, grants }) =>
      grants.map(({ privilege, on, expiresAt }) => [name, privilege, on.kind, on.name, timeCell(expiresAt)]),
    ),
  }),
});
