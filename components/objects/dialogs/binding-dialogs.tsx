'use client';

import { type ReactNode, useState } from 'react';
import { previewBinding } from '@/app/actions/bindings';
import { Impact } from '@/components/access/impact';
import { ImpactPreview } from '@/components/access/impact-preview';
import { useDetailSource, useDryRun } from '@/components/data/mutations';
import { Select } from '@/components/ui/field';
import { QueryState } from '@/components/ui/query-state';
import type { Command } from '@/lib/commands/schema';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { Reach } from '@/lib/evaluator/requirements';
import type { WorkspaceBinding } from '@/lib/overview/bindings';
import { Segmented } from '../segmented';
import { ChangeDialog, type ChangeDialogProps } from './change-dialog';

export const BINDINGS: Record<Reach, string> = {
  'READ WRITE': 'Read and write',
  'READ ONLY': 'Read-only',
  UNBOUND: 'Not bound',
};

interface DialogProps {
  object: ObjectRef;
  isolated: boolean;
  onClose: () => void;
}

export function IsolationDialog(props: DialogProps & { rows: readonly WorkspaceBinding[] }): ReactNode {
  const { object, isolated, rows, onClose } = props;
  // Fixed as it opens, so that a refresh cannot turn the button into its opposite.
  const [isolating] = useState(!isolated);
  const command: Command = { type: 'setIsolation', object, isolated: isolating };
  const affected = rows.filter(({ binding }) => binding !== 'READ WRITE').map(({ workspace }) => workspace);
  const impact = useBindingImpact(command, affected);
  return (
    <ChangeDialog
      title={isolating ? `Isolate ${inWords(object)}` : `Open ${inWords(object)} to all workspaces`}
      description={
        isolating
          ? 'It can then be reached only from the workspaces that are bound to it.'
          : 'Grants will count in every workspace. Its bindings are kept, without effect.'
      }
      action={isolating ? 'Isolate' : 'Open to all'}
      danger={isolating}
      asksWhy
      success={isolating ? 'Isolated' : 'Opened'}
      commands={[command]}
      onClose={onClose}
      {...impact}
    />
  );
}

export function BindingDialog({ object, isolated, row, onClose }: DialogProps & { row: WorkspaceBinding }): ReactNode {
  const { workspace } = row;
  const [choice, setChoice] = useState<Reach>(row.binding === 'UNBOUND' ? 'READ WRITE' : row.binding);
  const choices = (Object.keys(BINDINGS) as Reach[]).filter(
    (each) => each !== 'READ ONLY' || object.kind === 'CATALOG',
  );
  const isChanged = choice !== row.binding;
  const command: Command =
    choice === 'UNBOUND'
      ? { type: 'unbind', object, workspace }
      : { type: 'bind', object, workspace, readOnly: choice === 'READ ONLY' };
  const impact = useBindingImpact(command, isChanged && isolated ? [workspace] : []);
  return (
    <ChangeDialog
      title={`Binding of ${inWords(object)} to ${workspace}`}
      description={isolated ? undefined : 'It is open to every workspace, so this has no effect until it is isolated.'}
      action="Save"
      asksWhy
      success="Binding saved"
      commands={isChanged ? [command] : []}
      {...impact}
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

/** Someone may lose an object in one workspace and keep it in another, so both answers are shown. */
function useBindingImpact(
  command: Command,
  workspaces: readonly string[],
): Pick<ChangeDialogProps, 'impact' | 'shownIn' | 'refusal'> {
  const [chosen, setWorkspace] = useState<string>();
  const workspace = chosen ?? workspaces[0] ?? '';
  const there = useDryRun('binding', previewBinding, workspace ? { command, workspace } : null);
  const source = useDetailSource(previewBinding, { command, workspace });
  const impact = (
    <>
      {workspace && (
        <section aria-label="In the workspace" className="flex flex-col gap-2">
          <div className="flex items-center gap-2 text-xs font-medium wrap-anywhere text-muted">
            <h3>When working in {workspaces.length === 1 && workspace}</h3>
            {workspaces.length > 1 && (
              <Select aria-label="Workspace" value={workspace} onChange={(event) => setWorkspace(event.target.value)}>
                {workspaces.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </Select>
            )}
          </div>
          <QueryState query={there}>{(preview) => <Impact preview={preview} source={source} />}</QueryState>
        </section>
      )}
      <section aria-label="Overall" className="flex flex-col gap-2">
        <h3 className="text-xs font-medium text-muted">Overall, counting access from any workspace</h3>
        <ImpactPreview commands={[command]} />
      </section>
    </>
  );
  if (!workspace) return { impact };
  if (!there.isSuccess) return { impact, refusal: there.error?.message ?? 'Wait for the impact.' };
  return { impact, shownIn: { workspace, digest: there.data.digest } };
}
