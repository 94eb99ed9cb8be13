'use client';

import { Lock, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { useDialog } from '@/components/data/url-state';
import { ActionsHead, MenuCell } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Section } from '@/components/ui/page';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { CommentCell } from '../cells';
import { TextDialog } from '../dialogs/text-dialog';
import { LongList } from '../long-list';
import { TagList } from '../tag-list';
import { AnnotationItems } from './annotation-items';
import type { SectionProps } from './section-props';
import { SectionTitle } from './section-title';

export function Versions({ overview }: SectionProps): ReactNode {
  const { refusals, bodyWithheld } = overview;
  const { versions = [] } = overview.details;
  const add = useDialog('add-version');
  const empty = bodyWithheld ? (
    <EmptyState icon={Lock} title="You cannot see its versions">
      That takes EXECUTE or READ METADATA on it.
    </EmptyState>
  ) : (
    <EmptyState title="No versions yet">Add one for each trained model that you register.</EmptyState>
  );
  return (
    <Section
      title={<SectionTitle count={versions.length}>Versions</SectionTitle>}
      actions={
        <Button size="sm" icon={Plus} refusal={refusals.add} onClick={() => add.open()}>
          Add version
        </Button>
      }
    >
      <LongList items={versions.toReversed()} empty={empty}>
        {(shown) => (
          <Table
            fixed
            stacks
            label="Versions"
            head={
              <>
                <Th className="w-20">Version</Th>
                <Th className="w-44">Added</Th>
                <Th>Comment</Th>
                <Th className="w-1/4">Tags</Th>
                <ActionsHead />
              </>
            }
          >
            {shown.map(({ version, createdAt, comment, tags }) => (
              <Tr key={version}>
                <Td className="font-medium tabular-nums">{version}</Td>
                <Td className="text-muted">
                  <Time at={createdAt} />
                </Td>
                <CommentCell comment={comment} />
                <Td className="py-1">
                  <TagList tags={tags} />
                </Td>
                <MenuCell label={`Actions for version ${version}`}>
                  <AnnotationItems refusals={refusals} subject={String(version)} />
                </MenuCell>
              </Tr>
            ))}
          </Table>
        )}
      </LongList>
      {add.isOpen && (
        <TextDialog
          title={`Add a version to ${overview.name}`}
          label="Comment"
          hint="Optional: what is new in it."
          control="prose"
          optional
          action="Add"
          success="Version added"
          commandFor={(comment) => ({ type: 'addVersion', object: plainRef(overview), comment })}
          onClose={add.close}
        />
      )}
    </Section>
  );
}
