'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { useDialog, useFilter } from '@/components/data/url-state';
import { ObjectPicker } from '@/components/search/pickers';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import type { Command } from '@/lib/commands/schema';
import type { Kind } from '@/lib/evaluator/kinds';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { RelationName } from '@/lib/overview/relations';
import { CreateDialog, type Creation } from '../create/create-dialog';
import { ChangeDialog } from '../dialogs/change-dialog';
import { RelatedTable } from './related-table';
import type { SectionProps } from './section-props';
import { FILTER_FROM, SectionTitle } from './section-title';

interface Editing {
  /** What is added, in the plural. */
  noun: string;
  kinds: Kind[];
  /** What adding and removing mean for access. */
  onAdd: string;
  onRemove: string;
  /** Someone gains or loses by it, so there is a preview and a reason. */
  altersAccess?: true;
  /** The refusals that apply, when they are not `add` and `remove`. */
  controls?: ['grant', 'revoke'];
  commandFor: (object: ObjectRef, other: ObjectRef, present: boolean) => Command;
}

/** A section that lists other objects. */
export interface ListSpec {
  relation: RelationName;
  title: string;
  description?: string;
  empty: string;
  /** What to do about an empty list. */
  hint?: string;
  /** In place of comments. */
  showsPaths?: true;
  edit?: Editing;
  /** Creates something that rests on this object, whose name goes in the form's `field`. */
  build?: Creation & { label: string; field: string };
}

const LIMITED = 'Only what you can see is listed.';

export function RelatedList({ spec, overview }: SectionProps & { spec: ListSpec }): ReactNode {
  const { relation, title, edit, build } = spec;
  const { refusals } = overview;
  const object = plainRef(overview);
  const filter = useFilter(relation === 'children' ? undefined : relation);
  const query = usePagedQuery('related', { ...object, relation, filter: filter.text }, { keepPrevious: true });
  const add = useDialog(`add-${relation}`);
  const remove = useDialog(`remove-${relation}`);
  const { total = 0, items = [], limited } = query.data ?? {};
  const doomed = remove.isOpen && items.find((item) => inWords(item) === remove.subject);
  const [toAdd, toRemove] = edit?.controls ?? (['add', 'remove'] as const);

  const actions = (
    <>
      {(total > FILTER_FROM || filter.input.value || filter.text) && (
        <FilterInput label={`Filter ${title.toLowerCase()}`} {...filter.input} />
      )}
      {(edit ?? build) && (
        <Button size="sm" icon={Plus} refusal={refusals[edit ? toAdd : 'build']} onClick={() => add.open()}>
          {build?.label ?? `Add ${edit?.noun}`}
        </Button>
      )}
    </>
  );
  // With a limited view, "none" could be false.
  const empty = limited ? (
    <EmptyState title="Nothing that you can see" />
  ) : (
    <EmptyState title={spec.empty}>{spec.hint}</EmptyState>
  );
  return (
    <Section
      title={<SectionTitle count={total}>{title}</SectionTitle>}
      description={spec.description}
      actions={actions}
    >
      <QueryState query={query} filter={filter.text} empty={empty}>
        {(page) => (
          <RelatedTable
            spec={spec}
            items={page.items}
            removal={edit && { refusal: refusals[toRemove], onRemove: (item) => remove.open(inWords(item)) }}
          />
        )}
      </QueryState>
      {limited && total > 0 && <p className="text-xs text-muted">{LIMITED}</p>}
      {add.isOpen && edit && <AddDialog object={object} edit={edit} onClose={add.close} />}
      {add.isOpen && build && (
        <CreateDialog
          container={{ kind: 'METASTORE', name: '' }}
          kind={build.kind}
          subtype={build.subtype}
          preset={{ [build.field]: object.name }}
          onClose={add.close}
        />
      )}
      {doomed && edit && (
        <ChangeDialog
          title={`Remove ${inWords(doomed)} from ${object.name}`}
          description={edit.onRemove}
          action="Remove"
          danger
          impact={edit.altersAccess}
          asksWhy={edit.altersAccess}
          success="Removed"
          commands={[edit.commandFor(object, plainRef(doomed), false)]}
          onClose={remove.close}
        />
      )}
    </Section>
  );
}

function AddDialog({ object, edit, onClose }: { object: ObjectRef; edit: Editing; onClose: () => void }): ReactNode {
  const [picked, setPicked] = useState<ObjectRef[]>([]);
  return (
    <ChangeDialog
      title={`Add ${edit.noun} to ${object.name}`}
      description={edit.onAdd}
      action="Add"
      impact={edit.altersAccess}
      asksWhy={edit.altersAccess}
      success="Added"
      refusal={picked.length === 0 ? 'Choose at least one.' : null}
      commands={picked.map((other) => edit.commandFor(object, plainRef(other), true))}
      onClose={onClose}
    >
      <ObjectPicker label="What to add" kinds={edit.kinds} value={picked} onChange={setPicked} />
    </ChangeDialog>
  );
}
