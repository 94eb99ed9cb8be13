'use client';

import { type ReactNode, useId, useState } from 'react';
import { useConsoleQuery } from '@/components/data/queries';
import { Input, Select } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/notice';
import type { Pair } from '@/lib/commands/details';
import type { Command } from '@/lib/commands/schema';
import { EditableRows } from '../editable-rows';
import { ChangeDialog } from './change-dialog';
import type { Part } from './parts';

const NEW_TAG: Pair = { key: '', value: '' };
const MAX_SUGGESTED = 1000;

export function TagsDialog({ part, onClose }: { part: Part; onClose: () => void }): ReactNode {
  // As the dialog opened, so that a tag that someone else adds meanwhile is not taken for one to remove.
  const [before] = useState(part.tags ?? []);
  const [rows, setRows] = useState(before.length > 0 ? before : [NEW_TAG]);
  const { data, error } = useConsoleQuery('governedTags', { limit: MAX_SUGGESTED });
  const governed = new Map(data?.items.map((tag) => [tag.key, tag]));
  const suggestions = useId();

  const tags = rows.map(({ key, value }) => ({ key: key.trim(), value })).filter(({ key }) => key);
  const set = tags.filter((tag) => !before.some(({ key, value }) => key === tag.key && value === tag.value));
  const unset = before.map(({ key }) => key).filter((key) => !tags.some((tag) => tag.key === key));
  const commands: Command[] = [];
  if (unset.length > 0) commands.push({ type: 'unsetTags', ...part.target, keys: unset });
  if (set.length > 0) commands.push({ type: 'setTags', ...part.target, tags: set });

  const repeated = tags.find((tag) => tags.find(({ key }) => key === tag.key) !== tag);
  const touched = [...unset, ...set.map(({ key }) => key)];
  const refusal = repeated
    ? `The key '${repeated.key}' is there twice.`
    : touched.map((key) => governed.get(key)?.refusalToAssign).find(Boolean);

  return (
    <ChangeDialog
      title={`Tags on ${part.title}`}
      description="Keys and values keep their case. A governed tag takes one of its allowed values."
      action="Save"
      success="Tags saved"
      commands={commands}
      refusal={refusal}
      onClose={onClose}
    >
      <EditableRows noun="tag" legend="Tags" blank={NEW_TAG} value={rows} onChange={setRows}>
        {({ key, value }, edit, title) => {
          const allowed = governed.get(key.trim())?.values;
          const control = {
            'aria-label': `${title} value`,
            value,
            onChange: (event: { target: { value: string } }) => edit({ value: event.target.value }),
          };
          return (
            <>
              <Input
                aria-label={`${title} key`}
                placeholder="Key"
                list={suggestions}
                maxLength={255}
                required={value !== ''}
                value={key}
                onChange={(event) => edit({ key: event.target.value })}
              />
              {allowed?.length ? (
                <Select required {...control}>
                  {!allowed.includes(value) && <option value={value}>{value || 'Choose a value'}</option>}
                  {allowed.map((option) => (
                    <option key={option}>{option}</option>
                  ))}
                </Select>
              ) : (
                <Input placeholder={allowed ? 'Takes no value' : 'Value (optional)'} {...control} />
              )}
            </>
          );
        }}
      </EditableRows>
      <datalist id={suggestions}>
        {[...governed.keys()].map((key) => (
          <option key={key} value={key} label="Governed" />
        ))}
      </datalist>
      <ErrorNotice error={error} />
    </ChangeDialog>
  );
}
