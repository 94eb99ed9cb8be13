import type { ReactNode } from 'react';
import { Field, Input } from '@/components/ui/field';

/** Why a change is made. History shows it beside the change. */
export function ReasonField({ value, onChange }: { value: string; onChange: (value: string) => void }): ReactNode {
  return (
    <Field label="Reason" optional className="flex-1">
      <Input
        maxLength={2000}
        placeholder="Kept in the history"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}
