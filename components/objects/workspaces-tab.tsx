'use client';

import { Globe, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { ActionsHead } from '@/components/ui/action-cells';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Verdict } from '@/components/ui/verdict';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { Reach } from '@/lib/evaluator/requirements';
import { BindingDialog, BINDINGS, IsolationDialog } from './dialogs/binding-dialogs';

function Effect({ reach }: { reach: Reach }): ReactNode {
  if (reach === 'UNBOUND') return <Verdict value="no">Out of reach</Verdict>;
  return reach === 'READ ONLY' ? (
    <Verdict value="blocked">For reading only</Verdict>
  ) : (
    <Verdict value="yes">Available</Verdict>
  );
}

export function WorkspacesTab(props: { object: ObjectRef }): ReactNode {
  const object = plainRef(props.object);
  const query = usePagedQuery('bindings', object);
  const isolation = useDialog('isolation');
  const binding = useDialog('binding');
  const { isolated = false, refusal, items } = query.data ?? {};
  const chosen = binding.isOpen && items?.find(({ workspace }) => workspace === binding.subject);
  const Icon = isolated ? Lock : Globe;
  const empty = (
    <EmptyState
      title="There are no workspaces"
      action={<ButtonLink href="/settings?tab=workspaces">Go to workspaces</ButtonLink>}
    >
      Create one in Settings, and then bind it here.
    </EmptyState>
  );

  return (
    <div className="flex flex-col gap-6">
      {query.isSuccess && (
        <div className="flex items-center gap-3 rounded-lg border px-4 py-3">
          <Icon aria-hidden className="text-muted" />
          <div className="min-w-0 flex-1">
            <h2 className="font-semibold">{isolated ? 'Isolated' : 'Open to every workspace'}</h2>
            <p className="text-muted">
              {isolated
                ? 'Only the workspaces bound to it can reach it, whatever is granted.'
                : 'Bindings have no effect until it is isolated, so you can set them up first.'}
            </p>
          </div>
          <Button refusal={refusal} onClick={() => isolation.open()}>
            {isolated ? 'Open to all' : 'Isolate'}
          </Button>
        </div>
      )}
      <Section title="Bindings">
        <QueryState query={query} empty={empty}>
          {(page) => (
            <Table
              fixed
              label="Bindings"
              head={
                <>
                  <Th>Workspace</Th>
                  <Th>Binding</Th>
                  <Th>From there</Th>
                  <ActionsHead className="w-24" />
                </>
              }
            >
              {page.items.map((row) => (
                <Tr key={row.workspace}>
                  <Td className="truncate font-mono text-xs">{row.workspace}</Td>
                  <Td className={row.binding === 'UNBOUND' ? 'text-muted' : undefined}>{BINDINGS[row.binding]}</Td>
                  <Td>
                    <Effect reach={row.reach} />
                  </Td>
                  <Td className="py-1 text-right">
                    <Button
                      size="sm"
                      aria-label={`${row.binding === 'UNBOUND' ? 'Bind' : 'Change'} ${row.workspace}`}
                      refusal={refusal}
                      onClick={() => binding.open(row.workspace)}
                    >
                      {row.binding === 'UNBOUND' ? 'Bind' : 'Change'}
                    </Button>
                  </Td>
                </Tr>
              ))}
            </Table>
          )}
        </QueryState>
      </Section>
      {isolation.isOpen && query.isSuccess && (
        <IsolationDialog object={object} isolated={isolated} rows={query.data.items} onClose={isolation.close} />
      )}
      {chosen && <BindingDialog object={object} isolated={isolated} row={chosen} onClose={binding.close} />}
    </div>
  );
}
