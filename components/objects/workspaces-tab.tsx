'use client';

import { Globe, Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Verdict } from '@/components/ui/verdict';
import type { Command } from '@/lib/commands/schema';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { Reach } from '@/lib/evaluator/requirements';
import type { WorkspaceBinding } from '@/lib/overview/bindings';
import { ActionsHead } from './cells';
import { ChangeDialog } from './dialogs/change-dialog';
import { Segmented } from './segmented';

const BINDINGS: Record<Reach, string> = {
  'READ WRITE': 'Read and write',
  'READ ONLY': 'Read-only',
  UNBOUND: 'Not bound',
};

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
        <IsolationDialog object={object} isolated={isolated} onClose={isolation.close} />
      )}
      {chosen && <BindingDialog object={object} row={chosen} onClose={binding.close} />}
    </div>
  );
}

interface DialogProps {
  object: ObjectRef;
  onClose: () => void;
}

function IsolationDialog({ object, isolated, onClose }: DialogProps & { isolated: boolean }): ReactNode {
  // Fixed as it opens, so that a refresh cannot turn the button into its opposite.
  const [isolating] = useState(!isolated);
  return (
    <ChangeDialog
      title={isolating ? `Isolate ${inWords(object)}` : `Open ${inWords(object)} to all workspaces`}
      description={
        isolating
          ? 'Workspaces that are not bound to it lose it, and so does everyone who works there.'
          : 'Grants will count in every workspace. Its bindings are kept, without effect.'
      }
      action={isolating ? 'Isolate' : 'Open to all'}
      danger={isolating}
      impact
      success={isolating ? 'Isolated' : 'Opened'}
      commands={[{ type: 'setIsolation', object, isolated: isolating }]}
      onClose={onClose}
    />
  );
}

function BindingDialog({ object, row, onClose }: DialogProps & { row: WorkspaceBinding }): ReactNode {
  const { workspace } = row;
  const [choice, setChoice] = useState<Reach>(row.binding === 'UNBOUND' ? 'READ WRITE' : row.binding);
  const choices = (Object.keys(BINDINGS) as Reach[]).filter(
    (each) => each !== 'READ ONLY' || object.kind === 'CATALOG',
  );
  const command: Command =
    choice === 'UNBOUND'
      ? { type: 'unbind', object, workspace }
      : { type: 'bind', object, workspace, readOnly: choice === 'READ ONLY' };
  return (
    <ChangeDialog
      title={`Binding of ${workspace} to ${inWords(object)}`}
      action="Save"
      impact
      success="Binding saved"
      commands={choice === row.binding ? [] : [command]}
      onClose={onClose}
    >
      <Segmented
        label="Binding"
        value={choice}
        onChange={setChoice}
        options={choices.map((value) => ({ value, label: BINDINGS[value] }))}
      />
    </ChangeDialog>
  );
}
