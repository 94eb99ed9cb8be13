'use client';

import type { ReactNode } from 'react';
import { Chip } from '@/components/ui/chip';
import { Td } from '@/components/ui/table';
import type { Pair } from '@/lib/commands/details';

export function CommentCell({ comment }: { comment?: string | null }): ReactNode {
  return (
    <Td className="text-muted">
      <span className="line-clamp-2 wrap-anywhere" title={comment ?? undefined}>
        {comment}
      </span>
    </Td>
  );
}

export function TagChips({ tags = [] }: { tags?: readonly Pair[] }): ReactNode {
  return tags.map(({ key, value }) => {
    const text = value ? `${key}: ${value}` : key;
    return (
      <Chip key={key} title={text}>
        {text}
      </Chip>
    );
  });
}
