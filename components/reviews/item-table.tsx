'use client';

import { Check, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ActionsHead } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/field';
import { formatCount } from '@/components/ui/format';
import { Table, Th } from '@/components/ui/table';
import type { ReviewItem } from '@/lib/reviews/evidence';
import { MAX_DECIDED_AT_ONCE, type ReviewDecision } from '@/lib/reviews/statuses';
import type { Review } from '@/lib/reviews/summary';
import { DecideDialog } from './decide-dialog';
import { ItemRow } from './item-row';

export function ItemTable({ review, items }: { review: Review; items: readonly ReviewItem[] }): ReactNode {
  const [ticked, setTicked] = useState<ReadonlySet<number>>(new Set());
  const [deciding, setDeciding] = useState<{ items: ReviewItem[]; initial: ReviewDecision } | null>(null);
  const isOpen = review.status !== 'closed';
  const decidable = items.filter(({ refusal }) => refusal === null);
  const undecided = decidable.filter(({ status }) => status === 'pending').slice(0, MAX_DECIDED_AT_ONCE);
  const selected = decidable.filter(({ grantId }) => ticked.has(grantId));
  const tick = (grantId: number, isTicked: boolean): void =>
    setTicked(new Set(isTicked ? [...ticked, grantId] : [...ticked].filter((other) => other !== grantId)));
  const head = (
    <>
      {isOpen && (
        <Th className="w-9 pt-1">
          <Checkbox
            label={<span className="sr-only">Select the undecided grants that are listed</span>}
            disabled={undecided.length === 0}
            checked={undecided.length > 0 && undecided.every(({ grantId }) => ticked.has(grantId))}
            onChange={(all) => setTicked(new Set(all ? undecided.map(({ grantId }) => grantId) : []))}
          />
        </Th>
      )}
      <Th className="w-1/4">Grant</Th>
      <Th className="w-1/4">To</Th>
      <Th>Decision</Th>
      {isOpen && <ActionsHead label="Decide" className="w-50" />}
    </>
  );
  return (
    <>
      <Table fixed wide label="Grants under review" head={head}>
        {items.map((item) => (
          <ItemRow
            key={item.grantId}
            review={review}
            item={item}
            ticked={ticked.has(item.grantId)}
            onTick={(isTicked) => tick(item.grantId, isTicked)}
            onNote={() => setDeciding({ items: [item], initial: item.decision ?? 'keep' })}
          />
        ))}
      </Table>
      {selected.length > 0 && (
        <div
          role="group"
          aria-label="Selection"
          className="floating sticky bottom-4 flex items-center gap-2 self-center p-2 pl-4"
        >
          <span className="mr-2 font-medium">{formatCount(selected.length)} selected</span>
          <Button icon={Check} refusal={null} onClick={() => setDeciding({ items: selected, initial: 'keep' })}>
            Keep
          </Button>
          <Button icon={X} refusal={null} onClick={() => setDeciding({ items: selected, initial: 'revoke' })}>
            Revoke
          </Button>
          <Button variant="ghost" onClick={() => setTicked(new Set())}>
            Clear
          </Button>
        </div>
      )}
      {deciding && (
        <DecideDialog
          id={review.id}
          {...deciding}
          onClose={() => setDeciding(null)}
          onDone={() => {
            setDeciding(null);
            setTicked(new Set());
          }}
        />
      )}
    </>
  );
}
