'use client';

import { CalendarClock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isPast, useChangeLens, useLens, type When } from '@/components/data/lens';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { MomentField } from './moment-field';
import { periodEnds } from './period-ends';

/** Without a `label`, only an icon. */
export function TimePicker({ label }: { label?: string }): ReactNode {
  const lens = useLens();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant={label || isPast(lens) ? 'secondary' : 'ghost'}
        icon={CalendarClock}
        label={label ? undefined : 'Look at another time'}
        className={label ? undefined : 'max-sm:hidden'}
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      {isOpen && <TimeDialog initial={lens} onClose={() => setOpen(false)} />}
    </>
  );
}

function TimeDialog({ initial, onClose }: { initial: When; onClose: () => void }): ReactNode {
  const { lookAt } = useChangeLens();
  const [when, setWhen] = useState(initial);
  return (
    <Dialog
      size="sm"
      title="Look at another time"
      description="Catalog, Access and Activity then show how things stood, read-only."
      onClose={onClose}
      submit={{
        label: 'Look',
        refusal: isPast(when) ? null : 'Give a date or a revision.',
        onSubmit() {
          lookAt(when);
          onClose();
        },
      }}
    >
      <MomentField
        label="When"
        hint="in your time zone; without a time, the end of that day"
        value={when}
        onChange={setWhen}
      />
      <div role="group" aria-label="The end of" className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
        The end of
        {Object.entries(periodEnds(new Date())).map(([period, end]) => (
          <Button key={period} size="sm" onClick={() => setWhen({ at: end.toISOString() })}>
            {period}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
