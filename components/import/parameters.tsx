'use client';

import { type FocusEvent, type ReactNode, type SyntheticEvent, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { Field, Input } from '@/components/ui/field';
import { Section } from '@/components/ui/page';
import type { Upload } from './upload';

type Params = Upload['params'];

export function Parameters({ params, onChange }: { params: Params; onChange: (params: Params) => void }): ReactNode {
  const [name, setName] = useState('');
  const [value, setValue] = useState('');
  const without = (unwanted: string): Params => params.filter(([other]) => other !== unwanted);
  const set = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!name) return;
    onChange([...without(name), [name, value]]);
    setName('');
    setValue('');
  };
  // Otherwise Import would go ahead without a value that is there to see.
  const setOnLeaving = (event: FocusEvent): void => {
    if (name && document.hasFocus() && !event.currentTarget.contains(event.relatedTarget)) set(event);
  };
  return (
    <Section
      title="Parameters"
      description="Values for :name and ${name} in the scripts. One given here replaces a widget's default."
    >
      <form className="flex items-end gap-2" onSubmit={set} onBlur={setOnLeaving}>
        <Field label="Name" className="w-48">
          <Input required className="font-mono" value={name} onChange={({ target }) => setName(target.value.trim())} />
        </Field>
        <Field label="Value" className="w-64">
          <Input className="font-mono" value={value} onChange={({ target }) => setValue(target.value)} />
        </Field>
        <Button type="submit">Set</Button>
      </form>
      {params.length > 0 && (
        <div className="flex flex-wrap gap-1">
          {params.map(([given, text]) => (
            <Chip key={given} mono remove={{ label: `Unset ${given}`, onRemove: () => onChange(without(given)) }}>
              {`${given} = ${text}`}
            </Chip>
          ))}
        </div>
      )}
    </Section>
  );
}
