'use client';

import { EyeOff, Funnel, Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDialog, useFilter } from '@/components/data/url-state';
import { ActionsHead, MenuCell } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { ownName } from '@/components/ui/format';
import { MenuItem, MenuSeparator } from '@/components/ui/menu';
import { Section } from '@/components/ui/page';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Column } from '@/lib/commands/details';
import { CommentCell } from '../cells';
import { ColumnDialogs } from '../dialogs/column-dialogs';
import { LongList } from '../long-list';
import { TagList } from '../tag-list';
import { isWithheld } from '../withheld';
import { AnnotationItems } from './annotation-items';
import { FILTER_FROM, SectionTitle } from './section-title';
import type { SectionProps } from './section-props';

function takesMasks(kind: string): boolean {
  return kind === 'TABLE' || kind === 'MATERIALIZED VIEW';
}

export function Columns({ overview }: SectionProps): ReactNode {
  const { kind, refusals } = overview;
  const { columns = [] } = overview.details;
  const filter = useFilter();
  const add = useDialog('add-columns');
  const rowFilter = useDialog('row-filter');
  if (kind !== 'TABLE' && columns.length === 0) return null;

  const matching = columns.filter(({ name }) => name.toLowerCase().includes(filter.text.toLowerCase()));
  const hasMarks = columns.some(({ tags, mask }) => mask ?? tags?.length);
  const actions = (
    <>
      {(columns.length > FILTER_FROM || filter.input.value) && <FilterInput label="Filter columns" {...filter.input} />}
      {takesMasks(kind) && (
        <Button size="sm" icon={Funnel} refusal={refusals.alter} onClick={() => rowFilter.open()}>
          Row filter
        </Button>
      )}
      {kind === 'TABLE' && (
        <Button size="sm" icon={Plus} refusal={refusals.describe} onClick={() => add.open()}>
          Add columns
        </Button>
      )}
    </>
  );
  const empty = filter.text ? (
    <EmptyState title={`No column matches “${filter.text}”`} />
  ) : (
    <EmptyState title="No columns are recorded">
      {!refusals.describe && 'Add them here, or import them from information_schema.columns.'}
    </EmptyState>
  );
  return (
    <Section title={<SectionTitle count={columns.length}>Columns</SectionTitle>} actions={actions}>
      <LongList items={matching} empty={empty}>
        {(shown) => (
          <Table
            fixed
            stacks
            label="Columns"
            head={
              <>
                <Th className="w-1/4 @3xl:w-[22%]">Name</Th>
                <Th className="w-[22%] @3xl:w-[16%]">Type</Th>
                <Th>Comment</Th>
                {hasMarks && <Th className="w-[22%] @3xl:w-[28%]">Tags and mask</Th>}
                <ActionsHead />
              </>
            }
          >
            {shown.map((column) => (
              <ColumnRow key={column.name} overview={overview} column={column} hasMarks={hasMarks} />
            ))}
          </Table>
        )}
      </LongList>
      <ColumnDialogs overview={overview} />
    </Section>
  );
}

function ColumnRow({ overview, column, hasMarks }: SectionProps & { column: Column; hasMarks: boolean }): ReactNode {
  const { name, type, comment, tags, mask } = column;
  return (
    <Tr>
      <Td className="truncate font-mono text-xs" title={name}>
        {name}
      </Td>
      <Td className="truncate font-mono text-xs text-muted" title={type}>
        {type}
      </Td>
      <CommentCell comment={comment} />
      {hasMarks && (
        <Td className="py-1">
          {mask ? (
            <div className="flex flex-wrap gap-1">
              <TagList tags={tags} />
              <MaskChip mask={mask} />
            </div>
          ) : (
            <TagList tags={tags} />
          )}
        </Td>
      )}
      <MenuCell label={`Actions for column ${name}`}>
        <ColumnItems overview={overview} column={column} />
      </MenuCell>
    </Tr>
  );
}

function MaskChip({ mask }: { mask: string }): ReactNode {
  return (
    <Chip tone="accent" title={isWithheld(mask) ? 'You may not see its function' : `Mask: ${mask}`}>
      <EyeOff role="img" aria-label="Mask" className="size-3.5" />
      <span className="truncate">{isWithheld(mask) ? 'Masked' : ownName(mask.split(' ')[0] as string)}</span>
    </Chip>
  );
}

function ColumnItems({ overview: { kind, refusals }, column }: SectionProps & { column: Column }): ReactNode {
  const edit = useDialog('edit-column');
  const mask = useDialog('mask');
  const drop = useDialog('drop-column');
  return (
    <>
      <AnnotationItems refusals={refusals} subject={column.name} />
      {takesMasks(kind) && (
        <MenuItem icon={EyeOff} refusal={refusals.alter} onSelect={() => mask.open(column.name)}>
          Edit mask
        </MenuItem>
      )}
      {kind === 'TABLE' && (
        <>
          <MenuItem icon={Pencil} refusal={refusals.describe} onSelect={() => edit.open(column.name)}>
            Change name or type
          </MenuItem>
          <MenuSeparator />
          <MenuItem
            danger
            icon={Trash2}
            refusal={column.mask ? refusals.alter : refusals.describe}
            onSelect={() => drop.open(column.name)}
          >
            Drop column
          </MenuItem>
        </>
      )}
    </>
  );
}
