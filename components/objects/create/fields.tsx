'use client';

import type { ReactNode } from 'react';
import { ObjectPicker } from '@/components/search/pickers';
import { Checkbox, Field, Input, Select, Textarea } from '@/components/ui/field';
import { descriptiveProperties } from '@/lib/commands/properties';
import { CodeArea } from '../dialogs/text-dialog';
import { ColumnRows } from './column-rows';
import { answerTo, type Answers } from './commands';
import type { FormField } from './forms';

/** The server would drop such a value without a word, in case it is a secret. */
export function problemWith(field: FormField, answers: Answers): string | null {
  const value = answerTo(field, answers);
  if (!field.property || !value || descriptiveProperties([{ key: field.id, value }]).length > 0) return null;
  return 'Only a plain name or address is kept here, never a URL or a secret.';
}

interface AnswerFieldProps {
  field: FormField;
  answers: Answers;
  onChange: (changed: Partial<Answers>) => void;
}

export function AnswerField({ field, answers, onChange }: AnswerFieldProps): ReactNode {
  const { id, label, hint, optional } = field;
  const value = answers.texts[id] ?? '';
  const setText = (text: string): void => onChange({ texts: { ...answers.texts, [id]: text } });
  const control = {
    required: !optional,
    value,
    onChange: (event: { target: { value: string } }) => setText(event.target.value),
  };
  const labelled = (input: ReactNode): ReactNode => (
    <Field label={label} hint={hint} optional={optional} error={problemWith(field, answers)}>
      {input}
    </Field>
  );

  switch (field.control) {
    case 'browse':
      return (
        <Checkbox label={label} hint={hint} checked={answers.browse} onChange={(browse) => onChange({ browse })} />
      );
    case 'columns':
      return <ColumnRows value={answers.columns} onChange={(columns) => onChange({ columns })} />;
    case 'object':
      return (
        <ObjectPicker
          single
          label={label}
          optional={optional}
          kinds={[field.kind]}
          value={value ? [{ kind: field.kind, name: value }] : []}
          onChange={([picked]) => setText(picked?.name ?? '')}
        />
      );
    case 'choice':
      return labelled(
        <Select {...control} value={answerTo(field, answers)}>
          {field.options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </Select>,
      );
    case 'code':
      return labelled(<CodeArea {...control} placeholder={field.placeholder} />);
    case 'lines':
      return labelled(<Textarea {...control} rows={2} spellCheck={false} />);
    case 'text':
      return labelled(<Input {...control} placeholder={field.placeholder} spellCheck={false} />);
  }
}
