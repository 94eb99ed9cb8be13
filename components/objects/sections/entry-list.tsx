'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { type DialogState, useDialog } from '@/components/data/url-state';
import { ActionsHead, RemoveCell } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { sentenceCase } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Command } from '@/lib/commands/schema';
import type { Refusals } from '@/lib/overview/controls';
import { ChangeDialog } from '../dialogs/change-dialog';
import { LongList } from '../long-list';
import { SectionTitle } from './section-title';

interface Entry {
  text: string;
  type?: string;
  removal: Command;
}

interface EntryListProps {
  title: string;
  description: string;
  noun: string;
  entries: readonly Entry[];
  refusals: Refusals;
  add: DialogState;
}

function keyOf({ type = '', text }: Entry): string {
  return `${type} ${text}`.trim();
}

/** A list of plain texts that can be added to and taken from. The caller draws the dialog that `add` opens. */
export function EntryList({ title, description, noun, entries, refusals, add }: EntryListProps): ReactNode {
  const remove = useDialog(`remove-${noun}`);
  const doomed = remove.isOpen && entries.find((entry) => keyOf(entry) === remove.subject);
  const hasTypes = entries.some(({ type }) => type);
  return (
    <Section
      title={<SectionTitle count={entries.length}>{title}</SectionTitle>}
      description={description}
      actions={
        <Button size="sm" icon={Plus} refusal={refusals.add} onClick={() => add.open()}>
          Add {noun}
        </Button>
      }
    >
      <LongList items={entries} empty={<EmptyState title={`No ${noun} has been added`} />}>
        {(shown) => (
          <Table
            fixed
            label={title}
            head={
              <>
                <Th>{sentenceCase(noun)}</Th>
                {hasTypes && <Th className="w-40">Type</Th>}
                <ActionsHead />
              </>
            }
          >
            {shown.map((entry) => (
              <Tr key={keyOf(entry)}>
                <Td className={hasTypes ? 'font-mono text-xs wrap-anywhere' : 'wrap-anywhere'}>{entry.text}</Td>
                {hasTypes && <Td className="text-muted">{entry.type}</Td>}
                <RemoveCell
                  label={`Remove ${entry.text}`}
                  refusal={refusals.remove}
                  onClick={() => remove.open(keyOf(entry))}
                />
              </Tr>
            ))}
          </Table>
        )}
      </LongList>
      {doomed && (
        <ChangeDialog
          title={`Remove this ${noun}`}
          description={doomed.text}
          size="sm"
          action="Remove"
          danger
          success="Removed"
          commands={[doomed.removal]}
          onClose={remove.close}
        />
      )}
    </Section>
  );
}
