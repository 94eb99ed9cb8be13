'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Textarea } from '@/components/ui/field';
import type { AccessRequest } from '@/lib/requests/view';

export type Verb = 'approve' | 'deny';

interface NoteFieldProps {
  decision: Verb;
  requests: readonly AccessRequest[];
  value: string;
  onChange: (value: string) => void;
}

/** A decider's words: a denial must have some. */
export function NoteField({ decision, requests, value, onChange }: NoteFieldProps): ReactNode {
  const denies = decision === 'deny';
  const [isWanted, setWanted] = useState(false);
  // A field would take the focus, and a phone's keyboard would then cover the impact.
  if (!denies && !isWanted) {
    return (
      <Button variant="ghost" size="sm" icon={Plus} className="self-start" onClick={() => setWanted(true)}>
        Add a note
      </Button>
    );
  }
  const hint =
    denies && requests.some(({ byName }) => byName)
      ? 'Someone who asked by name for what they cannot see is not shown a denial. To them it stays pending until it lapses.'
      : `${requests.length > 1 ? 'Each' : 'The'} requester sees this.`;
  return (
    <Field label={denies ? 'Reason' : 'Note'} optional={!denies} hint={hint}>
      <Textarea
        autoFocus={isWanted}
        rows={2}
        required={denies}
        maxLength={2000}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}
