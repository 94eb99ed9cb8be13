'use client';

import { type ReactNode, useId, useState } from 'react';
import { instantOf, type When } from '@/components/data/lens';
import { Input, Select } from '@/components/ui/field';

/** An instant as a `datetime-local` field holds it: to the minute, where the reader is. */
function localText(at: string | undefined): string {
  const instant = instantOf(at);
  if (instant === null) return '';
  return new Date(instant - new Date(instant).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

interface MomentFieldProps {
  label: string;
  hint?: string;
  value: When;
  onChange: (value: When) => void;
}

/** A date and time, or a revision of the log. */
export function MomentField({ label, hint, value, onChange }: MomentFieldProps): ReactNode {
  const id = useId();
  const [chosen, setChosen] = useState('time');
  const unit = value.revision ? 'revision' : value.at ? 'time' : chosen;
  const change = (when: When): void => {
    setChosen(unit);
    onChange(when);
  };
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex items-baseline gap-1.5">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && <span className="text-xs text-faint">{hint}</span>}
      </div>
      <div className="flex gap-1.5">
        {unit === 'time' ? (
          <Input
            id={id}
            type="datetime-local"
            max="9998-12-31T23:59"
            value={localText(value.at)}
            onChange={({ target }) => change({ at: target.value ? new Date(target.value).toISOString() : undefined })}
          />
        ) : (
          <Input
            id={id}
            type="number"
            min={1}
            value={value.revision ?? ''}
            onChange={({ target }) => change({ revision: target.value || undefined })}
          />
        )}
        <Select
          aria-label={`${label}, given as`}
          className="w-28 shrink-0"
          value={unit}
          onChange={({ target }) => {
            setChosen(target.value);
            onChange({});
          }}
        >
          <option value="time">Time</option>
          <option value="revision">Revision</option>
        </Select>
      </div>
    </div>
  );
}
