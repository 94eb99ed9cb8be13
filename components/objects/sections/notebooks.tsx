'use client';

import type { ReactNode } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { useDialog } from '@/components/data/url-state';
import type { Command } from '@/lib/commands/schema';
import { TextDialog } from '../dialogs/text-dialog';
import { EntryList } from './entry-list';
import type { SectionProps } from './section-props';

export function Notebooks({ overview }: SectionProps): ReactNode {
  const add = useDialog('add-notebook');
  const set = (notebook: string, present: boolean): Command => ({
    type: 'setNotebook',
    object: plainRef(overview),
    notebook,
    present,
  });
  return (
    <>
      <EntryList
        title="Notebooks"
        description="Whoever has EXECUTE CLEAN ROOM TASK can run these."
        noun="notebook"
        entries={(overview.details.notebooks ?? []).map((text) => ({ text, removal: set(text, false) }))}
        refusals={overview.refusals}
        add={add}
      />
      {add.isOpen && (
        <TextDialog
          title={`Add a notebook to ${overview.name}`}
          label="Name"
          action="Add"
          success="Notebook added"
          commandFor={(notebook) => set(notebook, true)}
          onClose={add.close}
        />
      )}
    </>
  );
}
