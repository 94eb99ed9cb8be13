'use client';

import { type ReactNode, useId, useState } from 'react';
import { instantOf, type When } from '@/components/data/lens';
import { Input, Select } from '@/components/ui/field';
import { MINUTE } from '@/lib/time';

/** What a date field and a time field hold, and the instant that they stand for. */
interface Typed {
  at: string | undefined;
  day: string;
  time: string;
}

/** To the minute, where the reader is. */
function typedOf(at: string | undefined): Typed {
  const instant = instantOf(at);
  if (instant === null) return { at, day: '', time: '' };
  const local = new Date(instant - new Date(instant).getTimezoneOffset() * MINUTE).toISOString();
  return { at, day: local.slice(0, 10), time: local.slice(11, 16) };
}

interface MomentFieldProps {
  label: string;
  hint?: string;
  /** A day without a time stands for its start, and not its end. */
  isStart?: boolean;
  value: When;
  onChange: (value: When) => void;
}

/** A day with or without a time, or a revision of the log. */
export function MomentField({ label, hint, isStart, value, onChange }: MomentFieldProps): ReactNode {
  const id = useId();
  const [chosen, setChosen] = useState('time');
  const unit = value.revision ? 'revision' : value.at ? 'time' : chosen;
  const change = (when: When): void => {
    setChosen(unit);
    onChange(when);
  };
  const [lastTyped, setTyped] = useState(() => typedOf(value.at));
  const typed = lastTyped.at === value.at ? lastTyped : typedOf(value.at);
  const type = ({ day, time }: Typed): void => {
    const at = day ? new Date(`${day}T${time || (isStart ? '00:00' : '23:59:59.999')}`).toISOString() : undefined;
    setTyped({ at, day, time });
    change({ at });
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
          <>
            <Input
              id={id}
              type="date"
              max="9998-12-31"
              value={typed.day}
              onChange={({ target }) => type({ ...typed, day: target.value })}
            />
            <Input
              aria-label={`${label}, time of day`}
              type="time"
              className="max-w-30"
              value={typed.time}
              onChange={({ target }) => type({ ...typed, time: target.value })}
            />
          </>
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
          <option value="time">Date</option>
          <option value="revision">Revision</option>
        </Select>
      </div>
    </div>
  );
}
