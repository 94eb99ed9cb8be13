'use client';

import { Handle, type Node, type NodeProps, Position, useReactFlow } from '@xyflow/react';
import clsx from 'clsx';
import type { FocusEvent, ReactNode } from 'react';
import { objectHref } from '@/components/data/hrefs';
import { formatCount, ownName, sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { Link } from '@/components/ui/link';
import type { GraphNode } from '@/lib/lineage/graph';

export type ObjectNodeType = Node<{ node: GraphNode; isRoot: boolean }, 'object'>;

const BOX = 'flex size-full items-center gap-2 rounded-lg border px-2.5';

export function ObjectNode({ id, data: { node, isRoot } }: NodeProps<ObjectNodeType>): ReactNode {
  const { kind, name, dropped, more } = node;
  const { fitView, getViewport } = useReactFlow();
  const container = name.slice(0, -ownName(name).length - 1);
  const title = `${dropped ? 'Dropped source' : sentenceCase(kind)} ${name}`;
  const content = (
    <>
      <KindIcon kind={kind} className={dropped ? 'text-danger' : isRoot ? 'text-accent' : undefined} />
      <span className="flex min-w-0 flex-col">
        <span className="truncate font-mono text-xs font-medium">{ownName(name)}</span>
        <span className="truncate text-2xs text-muted">
          {dropped ? `Dropped from ${container}` : [container, sentenceCase(kind)].filter(Boolean).join(' · ')}
        </span>
      </span>
    </>
  );

  /** The keyboard can reach a node that lies outside the frame. */
  function bringIntoView({ target }: FocusEvent): void {
    const { zoom } = getViewport();
    if (target.matches(':focus-visible')) void fitView({ nodes: [{ id }], minZoom: zoom, maxZoom: zoom });
  }

  return (
    <div className="size-full" title={title} onFocus={bringIntoView}>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      {dropped || isRoot ? (
        <div className={clsx(BOX, dropped ? 'border-dashed border-danger bg-surface' : 'border-accent bg-accent-soft')}>
          {content}
        </div>
      ) : (
        <Link
          href={objectHref(node, { tab: 'lineage' })}
          aria-label={title}
          className={clsx(BOX, 'nopan border-line-strong bg-surface hover:border-accent')}
        >
          {content}
        </Link>
      )}
      {more > 0 && (
        <Link
          href={objectHref(node, { tab: 'lineage', lineage: 'list' })}
          aria-label={`${formatCount(more)} more at ${name}`}
          className="nopan absolute -top-3 right-2 rounded-full border border-line-strong bg-raised px-2 text-2xs/5 font-medium text-accent hover:border-accent"
        >
          {formatCount(more)} more
        </Link>
      )}
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </div>
  );
}
