'use client';

import { ChevronDown, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConsoleQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { Button } from '@/components/ui/button';
import { sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { Menu, MenuItem } from '@/components/ui/menu';
import type { ObjectRef } from '@/lib/evaluator/names';
import { CreateDialog } from './create/create-dialog';
import type { CreatableKind } from './create/forms';

const CONTAINERS = ['METASTORE', 'CATALOG', 'SCHEMA'];

/** Creates something in the metastore, a catalog or a schema. For any other object it draws nothing. */
export function CreateMenu({ object: { kind, name } }: { object: ObjectRef }): ReactNode {
  const isContainer = CONTAINERS.includes(kind);
  const { data, error } = useConsoleQuery('creatable', { kind, name }, { enabled: isContainer });
  const dialog = useDialog('create');
  if (!isContainer) return null;

  const choices = data?.kinds ?? [];
  const [first] = choices;
  const opened = dialog.isOpen ? choices.find((choice) => choice.kind === dialog.subject) : undefined;
  return (
    <>
      {choices.length > 1 && choices.some(({ refusal }) => !refusal) ? (
        <Menu
          trigger={
            <Button icon={Plus}>
              Create
              <ChevronDown aria-hidden className="-mr-1 text-faint" />
            </Button>
          }
        >
          {choices.map((choice) => (
            <MenuItem
              key={choice.kind}
              icon={<KindIcon kind={choice.kind} />}
              refusal={choice.refusal}
              onSelect={() => dialog.open(choice.kind)}
            >
              {sentenceCase(choice.kind)}
            </MenuItem>
          ))}
        </Menu>
      ) : (
        <Button
          icon={Plus}
          busy={!data && !error}
          refusal={error?.message ?? first?.refusal}
          onClick={() => dialog.open(first?.kind)}
        >
          {kind === 'CATALOG' ? 'Create schema' : 'Create'}
        </Button>
      )}
      {opened && (
        <CreateDialog
          key={opened.kind}
          container={{ kind, name }}
          kind={opened.kind as CreatableKind}
          refusal={opened.refusal}
          onClose={dialog.close}
        />
      )}
    </>
  );
}
