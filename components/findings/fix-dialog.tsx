'use client';

import { type ReactNode, useState } from 'react';
import { applyFix } from '@/app/actions/findings';
import { Impact, Warnings } from '@/components/access/impact';
import { useAction, useDetailSource, useDryRun } from '@/components/data/mutations';
import { Segmented } from '@/components/objects/segmented';
import { type PickedPrincipal, PrincipalPicker } from '@/components/search/pickers';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { SqlSnippet } from '@/components/ui/sql-snippet';
import type { FindingFix } from '@/lib/evaluator/findings/fixes';
import { FINDING_TITLES } from '@/lib/evaluator/findings/types';
import type { FindingView } from '@/lib/findings/view';

const PICKERS = {
  owner: { label: 'New owner', kind: undefined },
  group: { label: 'Group', kind: 'GROUP' },
} as const;

export function FixDialog({ finding, onClose }: { finding: FindingView; onClose: () => void }): ReactNode {
  const { key, type, reason, caveats, fixes } = finding;
  const [chosenId, setChosenId] = useState(fixes.find(({ refusal }) => !refusal)?.id);
  const [picked, setPicked] = useState<PickedPrincipal[]>([]);
  const fix = (fixes.find(({ id }) => id === chosenId) ?? fixes[0]) as FindingFix;
  const to = fix.pick ? picked[0]?.name : undefined;
  const unready = fix.refusal ?? (fix.pick && !to ? `Pick the ${PICKERS[fix.pick].label.toLowerCase()} first.` : null);
  const input = { key, fix: fix.id, to };
  const preview = useDryRun('finding', applyFix, unready ? null : { ...input, dryRun: true });
  const source = useDetailSource(applyFix, { ...input, dryRun: true });
  const save = useAction(applyFix, { success: 'Fix saved', onSuccess: onClose });
  const digest = preview.isSuccess ? preview.data.impact?.digest : undefined;
  const choose = (id: FindingFix['id']): void => {
    setChosenId(id);
    setPicked([]);
    save.reset();
  };
  return (
    <Dialog
      title={FINDING_TITLES[type]}
      description={reason}
      onClose={onClose}
      error={save.error}
      submit={{
        label: fix.label,
        danger: fix.id === 'drop' || fix.id === 'remove',
        busy: save.isPending,
        waiting: !unready && !preview.error && !digest,
        refusal: unready ?? preview.error?.message ?? null,
        onSubmit: () => digest && save.mutate({ ...input, digest }, { onError: () => void preview.refetch() }),
      }}
    >
      <Warnings warnings={caveats} />
      {fixes.length > 1 && (
        <Segmented
          label="Fix"
          value={fix.id}
          onChange={choose}
          options={fixes.map(({ id, label }) => ({ value: id, label }))}
        />
      )}
      {fix.refusal && <Notice>{fix.refusal}</Notice>}
      {!fix.refusal && fix.pick && (
        <PrincipalPicker {...PICKERS[fix.pick]} single value={picked} onChange={setPicked} />
      )}
      {fix.id === 'drop' && <Notice tone="danger">Its definition and all its grants go with it.</Notice>}
      {!unready && (
        <QueryState query={preview}>
          {({ impact, sql }) => (
            <div className="flex flex-col gap-3">
              {impact && <Impact preview={impact} source={source} />}
              {sql && <SqlSnippet sql={sql} />}
            </div>
          )}
        </QueryState>
      )}
    </Dialog>
  );
}
