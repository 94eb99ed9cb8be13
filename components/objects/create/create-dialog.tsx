'use client';

import { type ReactNode, useState } from 'react';
import { objectHref } from '@/components/data/hrefs';
import { useNavigate } from '@/components/data/workspace';
import { Field, Input, Textarea } from '@/components/ui/field';
import { sentenceCase } from '@/components/ui/format';
import type { ObjectRef } from '@/lib/evaluator/names';
import { ChangeDialog } from '../dialogs/change-dialog';
import { NAME_HINT, problemWithName } from '../own-name';
import { Segmented } from '../segmented';
import { NEW_COLUMN } from './column-rows';
import { answerTo, type Answers, createCommands, fullNameIn } from './commands';
import { AnswerField, problemWith } from './fields';
import { type CreatableKind, CREATE_FORMS } from './forms';

export interface Creation {
  kind: CreatableKind;
  /** Fixes the variant. */
  subtype?: string;
  /** Answers to start with, by the field's id. */
  preset?: Answers['texts'];
}

interface CreateDialogProps extends Creation {
  container: ObjectRef;
  /** Why the caller may not create one. */
  refusal?: string | null;
  onClose: () => void;
}

export function CreateDialog({
  container,
  kind,
  subtype,
  preset = {},
  refusal,
  onClose,
}: CreateDialogProps): ReactNode {
  const navigate = useNavigate();
  const variants = CREATE_FORMS[kind];
  const [chosen, setChosen] = useState(subtype);
  const [answers, setAnswers] = useState<Answers>({ texts: preset, columns: [NEW_COLUMN], browse: true });
  const variant = variants.find((each) => each.subtype === chosen) ?? variants[0];
  const { name = '', comment = '' } = answers.texts;
  const change = (changed: Partial<Answers>): void => setAnswers({ ...answers, ...changed });
  const setText = (id: string, text: string): void => change({ texts: { ...answers.texts, [id]: text } });

  const nameProblem = problemWithName(name.trim());
  const unpicked = variant.fields.find(
    (field) => field.control === 'object' && !field.optional && !answerTo(field, answers),
  );
  const problem = nameProblem ?? variant.fields.map((field) => problemWith(field, answers)).find(Boolean);
  const isComplete =
    name.trim() !== '' &&
    variant.fields.every(
      (field) => field.optional || ['columns', 'browse'].includes(field.control) || answerTo(field, answers),
    );
  const created = { kind, name: fullNameIn(container, name.trim()) };

  return (
    <ChangeDialog
      title={`Create ${kind.toLowerCase()}${container.name && ` in ${container.name}`}`}
      description={variant.about}
      action="Create"
      impact={isComplete && !problem && !refusal}
      commands={createCommands(container, kind, variant, answers)}
      refusal={refusal ?? problem ?? (unpicked && `Choose a ${unpicked.label.toLowerCase()}.`)}
      success={`${sentenceCase(kind)} created`}
      onDone={() => navigate(objectHref(created), { replace: true })}
      onClose={onClose}
    >
      {variants.length > 1 && !subtype && (
        <Segmented
          label="Type"
          value={variant.subtype ?? ''}
          onChange={setChosen}
          options={variants.map((each) => ({ value: each.subtype ?? '', label: each.label ?? '' }))}
        />
      )}
      <Field label="Name" hint={NAME_HINT} error={nameProblem}>
        <Input required spellCheck={false} value={name} onChange={(event) => setText('name', event.target.value)} />
      </Field>
      {variant.fields.map((field) => (
        <AnswerField key={field.id} field={field} answers={answers} onChange={change} />
      ))}
      <Field label="Comment" optional>
        <Textarea rows={2} value={comment} onChange={(event) => setText('comment', event.target.value)} />
      </Field>
    </ChangeDialog>
  );
}
