'use client';

import { Clock, KeyRound, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Warnings } from '@/components/access/impact';
import { GrantButton, offersRequest } from '@/components/catalog/object-header';
import { CsvLink } from '@/components/data/csv-link';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { useDialog, useFilter } from '@/components/data/url-state';
import { OpenParts } from '@/components/outbox/open-parts';
import { PrincipalLink } from '@/components/principals/principal-link';
import { ActionsHead } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Badge, Chip } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { Checkbox, FilterInput } from '@/components/ui/field';
import { counted, formatCount } from '@/components/ui/format';
import { ObjectLink, PrincipalName } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { ObjectSummary } from '@/lib/catalog/object';
import type { ListedGrant, PermissionRow } from '@/lib/catalog/permissions';
import { bySource, describePrivilege } from './grants';
import { revocableHere, RevokeSeveralDialog } from './revoke-several-dialog';

const OVERDUE = 'An overdue grant is past its end, and still counts until the connected metastore drops it.';

export function PermissionsTab({ object }: { object: ObjectSummary }): ReactNode {
  const filter = useFilter();
  const input = { ...plainRef(object), filter: filter.text };
  const query = usePagedQuery('permissions', input, { keepPrevious: true });
  const limited = query.data?.limited;
  const caveats = query.data?.caveats ?? [];
  const hasOverdue = query.data?.items.some(({ grants }) => grants.some(({ overdue }) => overdue));
  const nothing = limited ? 'Nothing is granted to you here' : 'Nothing is granted here';
  const grantee = object.kind === 'SHARE' ? 'Recipient' : 'Principal';
  const [ticked, setTicked] = useState<string[]>([]);
  const [doomed, setDoomed] = useState<PermissionRow[]>();
  const rows = query.error ? [] : (query.data?.items ?? []);
  const tickable = rows.filter((row) => revocableHere(row).length > 0);
  const selected = tickable.filter(({ name }) => ticked.includes(name));
  const selects = tickable.length > 1;
  const checkboxOf = (label: string, these: PermissionRow[]): ReactNode => {
    const names = these.map(({ name }) => name);
    return (
      <Checkbox
        label={<span className="sr-only">{label}</span>}
        checked={these.every((row) => selected.includes(row))}
        onChange={(checked) =>
          setTicked([...ticked.filter((name) => !names.includes(name)), ...(checked ? names : [])])
        }
      />
    );
  };
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <FilterInput label={`Filter ${grantee.toLowerCase()}s`} className="w-40 xl:w-64" {...filter.input} />
        <span className="flex-1 whitespace-nowrap text-muted">
          {rows.length > 0 && counted(query.data?.total ?? 0, grantee.toLowerCase())}
        </span>
        <div className="flex gap-2">
          {selects && selected.length > 0 && (
            <Button refusal={null} onClick={() => setDoomed(selected)}>
              Revoke from {formatCount(selected.length)}
            </Button>
          )}
          <CsvLink name="permissions" input={input} />
          {offersRequest(object) && <GrantButton object={object} />}
        </div>
      </div>
      {limited && <Notice>You see only the grants to you and your groups. Seeing them all takes READ METADATA.</Notice>}
      <Warnings warnings={caveats} />
      {hasOverdue && <Notice tone="warn">{OVERDUE}</Notice>}
      <OpenParts of={plainRef(object)} />
      <QueryState
        query={query}
        filter={filter.text}
        empty={
          <EmptyState icon={KeyRound} title={caveats.length > 0 ? 'No grants are known here' : nothing}>
            {object.refusals.grant ? 'Whoever manages it can grant access.' : 'Use Grant to give someone access.'}
          </EmptyState>
        }
      >
        {({ items }) => (
          <Table
            label="Grants"
            fixed
            stacks
            head={
              <>
                <Th className="w-[40%] xl:w-[34%]">
                  <div className="flex items-center gap-1">
                    {selects && <TickBox>{checkboxOf('Select all shown', tickable)}</TickBox>}
                    {grantee}
                  </div>
                </Th>
                <Th>Privileges</Th>
                <ActionsHead className="w-22" />
              </>
            }
          >
            {items.map((row) => (
              <GranteeRow key={row.name} row={row}>
                {selects && <TickBox>{tickable.includes(row) && checkboxOf(`Select ${row.name}`, [row])}</TickBox>}
              </GranteeRow>
            ))}
          </Table>
        )}
      </QueryState>
      {doomed && <RevokeSeveralDialog object={object} rows={doomed} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}

/** Keeps its room when empty, so that the names line up. */
function TickBox({ children }: { children: ReactNode }): ReactNode {
  return <div className="mt-1 -mr-1 w-6 shrink-0">{children}</div>;
}

function GranteeRow({ row, children }: { row: PermissionRow; children: ReactNode }): ReactNode {
  const revoke = useDialog('revoke');
  const refusal = row.grants.every((grant) => grant.refusal) ? row.grants[0]?.refusal : null;
  return (
    <Tr className="align-top">
      <Td>
        <div className="flex h-7 items-center gap-1">
          {children}
          {row.kind === 'RECIPIENT' ? <PrincipalName principal={row} /> : <PrincipalLink principal={row} />}
          {!row.active && <Badge>Deactivated</Badge>}
        </div>
      </Td>
      <Td className="max-sm:order-1 max-sm:basis-full">
        {bySource(row.grants).map(({ on, inherited, grants }) => (
          <div key={`${on.kind} ${on.name}`} className="flex flex-wrap items-center gap-1 py-0.5">
            {grants.map((grant) => (
              <GrantChip key={grant.privilege} grant={grant} />
            ))}
            {inherited && (
              <span className="ml-1 flex min-w-0 items-center gap-1.5 text-xs text-muted">
                from <ObjectLink object={on} tab="permissions" />
              </span>
            )}
          </div>
        ))}
      </Td>
      <Td className="text-right">
        <Button
          variant="ghost"
          size="sm"
          aria-label={`Revoke from ${row.name}`}
          refusal={refusal}
          onClick={() => revoke.open(row.name)}
        >
          Revoke
        </Button>
      </Td>
    </Tr>
  );
}

function GrantChip({ grant }: { grant: ListedGrant }): ReactNode {
  const { privilege, recognised, inherited, expiresAt, overdue } = grant;
  return (
    <Chip mono tone={inherited ? 'muted' : 'neutral'} title={describePrivilege(privilege)}>
      <span className="truncate">{privilege}</span>
      {!recognised && (
        <span className="flex items-center gap-1 font-sans text-warn">
          <TriangleAlert aria-hidden className="size-3" /> unrecognised
        </span>
      )}
      {expiresAt !== null && overdue && (
        <span className="flex items-center gap-1 font-sans text-danger">
          <TriangleAlert aria-hidden className="size-3" /> overdue since <Time at={expiresAt} dateOnly />
        </span>
      )}
      {expiresAt !== null && !overdue && (
        <span className="flex items-center gap-1 font-sans font-normal text-muted">
          <Clock aria-hidden className="size-3" /> until <Time at={expiresAt} dateOnly />
        </span>
      )}
    </Chip>
  );
}
