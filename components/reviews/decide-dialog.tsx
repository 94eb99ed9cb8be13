'use client';

import { type ReactNode, useState } from 'react';
import { decideInReview } from '@/app/actions/reviews';
import { useAction } from '@/components/data/mutations';
import { Segmented } from '@/components/objects/segmented';
import { Dialog } from '@/components/ui/dialog';
import { Field, Textarea } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import type { ReviewItem } from '@/lib/reviews/evidence';
import type { ReviewDecision } from '@/lib/reviews/statuses';
import { grantInWords } from '@/lib/reviews/words';

const OPTIONS = [
  { value: 'keep', label: 'Keep' },
  { value: 'revoke', label: 'Revoke' },
] as const;

interface Props {
  id: string;
  items: readonly ReviewItem[];
  initial: ReviewDecision;
  onDone: () => void;
  onClose: () => void;
}

/** For a decision with a note, or on several grants. */
export function DecideDialog({ id, items, initial, onDone, onClose }: Props): ReactNode {
  const only = items.length === 1 ? items[0] : undefined;
  const [decision, setDecision] = useState(initial);
  const [note, setNote] = useState(only?.note ?? '');
  const save = useAction(decideInReview, { onSuccess: onDone });
  const decided = items.filter((item) => item.decision !== null).length;
  const grantIds = items.map(({ grantId }) => grantId);
  return (
    <Dialog
      title={`Decide on ${counted(items.length, 'grant')}`}
      description={only && grantInWords(only)}
      error={save.error}
      onClose={onClose}
      submit={{
        label: decision === 'keep' ? 'Keep' : 'Mark to revoke',
        busy: save.isPending,
        refusal: null,
        onSubmit: () => save.mutate({ id, grantIds, decision, note, replace: decided > 0 }),
      }}
    >
      <Segmented label="Decision" value={decision} onChange={setDecision} options={OPTIONS} />
      <Field label="Note" optional hint="It is kept in the evidence.">
        <Textarea maxLength={2000} value={note} onChange={({ target }) => setNote(target.value)} />
      </Field>
      {decided > 0 && <Notice tone="warn">This replaces {counted(decided, 'earlier decision')}.</Notice>}
      {decision === 'revoke' && <Notice>Nobody loses access until the revokes are previewed and applied.</Notice>}
    </Dialog>
  );
}
