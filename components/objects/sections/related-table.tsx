'use client';

import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { PrincipalLink } from '@/components/principals/principal-link';
import { ActionsHead, RemoveCell } from '@/components/ui/action-cells';
import { sentenceCase } from '@/components/ui/format';
import { ObjectLink, ObjectName } from '@/components/ui/names';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { inWords } from '@/lib/evaluator/names';
import type { RelatedObject } from '@/lib/overview/related';
import { CommentCell } from '../cells';
import type { ListSpec } from './related-list';

interface RelatedTableProps {
  spec: ListSpec;
  items: readonly RelatedObject[];
  removal?: { refusal?: string | null; onRemove: (item: RelatedObject) => void };
}

function typeOf({ kind, about }: RelatedObject): string {
  const isPlain = !about?.subtype || kind === 'PROCEDURE' || ['STANDARD', 'MANAGED'].includes(about.subtype);
  return sentenceCase(isPlain ? kind : `${about.subtype} ${kind}`);
}

function Remark({ item: { about, undelivered }, showsPaths }: { item: RelatedObject; showsPaths?: true }): ReactNode {
  if (undelivered) {
    return (
      <Td>
        <span className="flex items-start gap-1.5 text-warn">
          <TriangleAlert aria-hidden className="mt-0.5" />
          Not shared: the share’s owner cannot read it
        </span>
      </Td>
    );
  }
  if (!about) return <CommentCell comment="You can see only its name." />;
  if (!showsPaths) return <CommentCell comment={about.comment} />;
  return <Td className="font-mono text-xs wrap-anywhere text-muted">{about.path}</Td>;
}

export function RelatedTable({ spec: { title, relation, showsPaths }, items, removal }: RelatedTableProps): ReactNode {
  const short = relation === 'children';
  return (
    <Table
      fixed
      stacks
      label={title}
      head={
        <>
          <Th className={short ? 'w-1/3 @3xl:w-[22%]' : 'w-[42%] @3xl:w-[30%]'}>Name</Th>
          <Th className="w-1/5 @3xl:w-[15%]">Type</Th>
          <Th className="w-[23%] @max-3xl:hidden">Owner</Th>
          <Th>{showsPaths ? 'Path' : 'Comment'}</Th>
          {removal && <ActionsHead />}
        </>
      }
    >
      {items.map((item) => (
        <Tr key={inWords(item)}>
          <Td className="py-0">
            {item.about ? <ObjectLink object={item} short={short} /> : <ObjectName object={item} />}
          </Td>
          <Td className="truncate text-muted" title={typeOf(item)}>
            {typeOf(item)}
          </Td>
          <Td className="py-0 text-muted @max-3xl:hidden">
            {item.about?.owner ? <PrincipalLink principal={item.about.owner} /> : item.about && 'Unknown'}
          </Td>
          <Remark item={item} showsPaths={showsPaths} />
          {removal && (
            <RemoveCell
              label={`Remove ${item.name}`}
              refusal={removal.refusal}
              onClick={() => removal.onRemove(item)}
            />
          )}
        </Tr>
      ))}
    </Table>
  );
}
