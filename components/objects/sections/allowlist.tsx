'use client';

import { type ReactNode, useState } from 'react';
import { useDialog } from '@/components/data/url-state';
import { Field, Select } from '@/components/ui/field';
import { ALLOWLIST_TYPES, type AllowlistEntry } from '@/lib/commands/details';
import { TextDialog } from '../dialogs/text-dialog';
import { EntryList } from './entry-list';
import type { SectionProps } from './section-props';

const TYPE_NAMES: Record<AllowlistEntry['type'], string> = {
  'INIT SCRIPT': 'Init script',
  JAR: 'JAR',
  MAVEN: 'Maven coordinates',
};

export function Allowlist({ overview }: SectionProps): ReactNode {
  const add = useDialog('add-entry');
  return (
    <>
      <EntryList
        title="Allowlist"
        description="The init scripts and libraries that may run on shared compute."
        noun="entry"
        entries={(overview.details.allowlist ?? []).map((entry) => ({
          text: entry.value,
          type: TYPE_NAMES[entry.type],
          removal: { type: 'setAllowlistEntry', entry, present: false },
        }))}
        refusals={overview.refusals}
        add={add}
      />
      {add.isOpen && <AddEntry onClose={add.close} />}
    </>
  );
}

function AddEntry({ onClose }: { onClose: () => void }): ReactNode {
  const [type, setType] = useState<AllowlistEntry['type']>('INIT SCRIPT');
  return (
    <TextDialog
      title="Add to the allowlist"
      label="Path or coordinates"
      placeholder={type === 'MAVEN' ? 'group:artifact:version' : '/Volumes/catalog/schema/volume/'}
      action="Add"
      success="Entry added"
      commandFor={(value) => ({ type: 'setAllowlistEntry', entry: { type, value }, present: true })}
      onClose={onClose}
    >
      <Field label="Type">
        <Select value={type} onChange={(event) => setType(event.target.value as AllowlistEntry['type'])}>
          {ALLOWLIST_TYPES.map((each) => (
            <option key={each} value={each}>
              {TYPE_NAMES[each]}
            </option>
          ))}
        </Select>
      </Field>
    </TextDialog>
  );
}
