'use client';

import type { KeyboardEvent, ReactNode } from 'react';
import { groupPrivileges } from '@/components/permissions/privilege-groups';
import { PrincipalLink } from '@/components/principals/principal-link';
import { Badge } from '@/components/ui/chip';
import { counted } from '@/components/ui/format';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Verdict, type VerdictValue } from '@/components/ui/verdict';
import type { Cell, EffectiveAccess } from '@/lib/access/effective';
import type { ObjectSummary } from '@/lib/catalog/object';
import type { Route } from '@/lib/evaluator/explain';
import { PRIVILEGE_DESCRIPTIONS } from '@/lib/evaluator/privileges';
import { RouteLine } from './route-picture';
import { useWhy } from './use-why';

const CELLS: Record<Cell, { value: VerdictValue; word: string }> = {
  allowed: { value: 'yes', word: 'Yes' },
  blocked: { value: 'blocked', word: 'Blocked' },
  none: { value: 'none', word: 'No' },
};

const STEPS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Tab reaches only the first cell of each row, and the arrow keys the rest. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = event.altKey || event.metaKey ? undefined : STEPS[event.key];
  const cell = event.currentTarget.closest('td');
  const row = cell?.closest('tr');
  if (!step || !cell || !row) return;
  event.preventDefault();
  const [down, right] = step;
  row.closest('table')?.rows[row.rowIndex + down]?.cells[cell.cellIndex + right]?.querySelector('button')?.focus();
}

/** People against privileges. Where the rows have routes, those take the place of all but the privilege to read. */
export function Matrix({ access, object }: { access: EffectiveAccess; object: ObjectSummary }): ReactNode {
  const why = useWhy();
  const { items, privileges } = access;
  const hasRoutes = items.some(({ routes }) => routes);
  const columns = hasRoutes
    ? privileges.filter((privilege) => privilege === object.dataPrivilege)
    : groupPrivileges(privileges).flatMap((group) => group.privileges);
  return (
    <>
      <Table
        label="Effective access"
        head={
          <>
            <Th className="sticky left-0 z-1 bg-canvas">Principal</Th>
            {columns.map((privilege) => (
              <Th
                key={privilege}
                title={PRIVILEGE_DESCRIPTIONS[privilege]}
                className="py-1 font-mono text-2xs! whitespace-normal! xl:w-28"
              >
                {privilege}
              </Th>
            ))}
            {hasRoutes && <Th className="w-full min-w-64">Route</Th>}
          </>
        }
      >
        {items.map((row) => (
          <Tr key={row.name} className="bg-surface">
            <th scope="row" className="sticky left-0 z-1 bg-inherit px-3 font-normal">
              <div className="flex max-w-72 items-center gap-2 max-xl:max-w-52">
                <PrincipalLink principal={row} />
                {!row.active && <Badge>Deactivated</Badge>}
              </div>
            </th>
            {columns.map((privilege, column) => {
              const { value, word } = CELLS[row.cells[privileges.indexOf(privilege)] ?? 'none'];
              return (
                <Td key={privilege} className="p-1!">
                  <button
                    aria-label={`${privilege} for ${row.name}: ${word}`}
                    aria-haspopup="dialog"
                    tabIndex={column === 0 ? 0 : -1}
                    onKeyDown={moveFocus}
                    onClick={() => why.open({ subject: row.name, privilege })}
                    className="flex h-7 w-full scroll-ml-80 items-center rounded-md px-2 hover:bg-hover"
                  >
                    <Verdict value={value}>{value === 'none' ? '' : word}</Verdict>
                  </button>
                </Td>
              );
            })}
            {hasRoutes && <RouteCell routes={row.routes ?? []} object={object} />}
          </Tr>
        ))}
      </Table>
      <p className="text-xs text-muted">
        Select any cell to see why; the arrow keys move between them.
        {!hasRoutes && ' Blocked means that the privilege is held and something else stands in the way.'}
      </p>
    </>
  );
}

function RouteCell({ routes: [first, ...others], object }: { routes: Route[]; object: ObjectSummary }): ReactNode {
  return (
    <Td className="max-w-0 py-1">
      <div className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
        {first && <RouteLine short route={first} target={object} />}
        {others.length > 0 && `and ${counted(others.length, 'more route')}`}
      </div>
    </Td>
  );
}
