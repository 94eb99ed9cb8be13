'use client';

import { CalendarClock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isPast, useChangeLens, useLens, type When } from '@/components/data/lens';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { MomentField } from './moment-field';

export function TimePicker(): ReactNode {
  const lens = useLens();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant={isPast(lens) ? 'secondary' : 'ghost'}
        icon={CalendarClock}
        label="Look at another time"
        className="max-sm:hidden"
        onClick={() => setOpen(true)}
      />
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
      description="Catalog and Access then show objects, grants and answers as they stood, read-only."
      onClose={onClose}
      submit={{
        label: 'Look',
        refusal: isPast(when) ? null : 'Give a date and a time, or a revision.',
        onSubmit() {
          lookAt(when);
          onClose();
        },
      }}
    >
      <MomentField label="When" hint="in your time zone" value={when} onChange={setWhen} />
    </Dialog>
  );
}
