'use client';

import { type ReactNode, useState } from 'react';
import { beginReview } from '@/app/actions/reviews';
import { useAction } from '@/components/data/mutations';
import { useNavigate } from '@/components/data/workspace';
import { ObjectPicker } from '@/components/search/pickers';
import { Dialog } from '@/components/ui/dialog';
import { endOfDay } from '@/components/ui/end-of-day';
import { Field, Input } from '@/components/ui/field';
import type { ObjectRef } from '@/lib/evaluator/names';
import { reviewPath } from '@/lib/reviews/statuses';

const KINDS = ['CATALOG', 'SCHEMA'];

/** As a date field holds it. Swedish writes dates in that way. */
function inTwoWeeks(): string {
  const day = new Date();
  day.setDate(day.getDate() + 14);
  return day.toLocaleDateString('sv');
}

export function StartDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [picked, setPicked] = useState<ObjectRef[]>([]);
  const [day, setDay] = useState(inTwoWeeks);
  const start = useAction(beginReview, {
    success: 'Review started',
    onSuccess: ({ id }) => navigate(reviewPath(id), { replace: true }),
  });
  const [scope] = picked;
  const due = endOfDay(day);
  return (
    <Dialog
      title="Start a review"
      description="It takes in every grant that stands now on the object and on all in it. Their managers are told."
      onClose={onClose}
      error={start.error}
      submit={{
        label: 'Start review',
        busy: start.isPending,
        refusal: !scope ? 'Pick a catalog or schema first.' : due ? null : 'Pick the due date first.',
        onSubmit: () => scope && due && start.mutate({ ...scope, due }),
      }}
    >
      <ObjectPicker label="Catalog or schema" kinds={KINDS} single value={picked} onChange={setPicked} />
      <Field label="Due date" hint="After this day it is marked overdue. Nothing is revoked by itself.">
        <Input
          type="date"
          max="9998-12-31"
          className="max-w-44"
          value={day}
          onChange={({ target }) => setDay(target.value)}
        />
      </Field>
    </Dialog>
  );
}
