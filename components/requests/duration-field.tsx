import type { ReactNode } from 'react';
import { Field, Select } from '@/components/ui/field';
import { Time } from '@/components/ui/time';
import type { Duration } from './durations';

interface DurationFieldProps {
  durations: readonly Duration[];
  value: string;
  /** When the access would end. */
  until: number | null | undefined;
  onChange: (key: string) => void;
}

export function DurationField({ durations, value, until, onChange }: DurationFieldProps): ReactNode {
  const hint = until ? (
    <>
      Ends <Time at={until} />
    </>
  ) : (
    'Lasts until it is revoked'
  );
  return (
    <Field label="For how long" hint={hint}>
      <Select value={value} onChange={(event) => onChange(event.target.value)}>
        {durations.map(({ key, label }) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </Select>
    </Field>
  );
}
