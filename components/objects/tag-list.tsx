'use client';

import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import type { Pair } from '@/lib/commands/details';

/** An object may have 50 tags, so those after the first `few` wait behind a button. */
export function TagList({ tags = [], few = 3 }: { tags?: readonly Pair[]; few?: number }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (tags.length === 0) return null;
  const isLong = tags.length > few + 1;
  return (
    <ul aria-label="Tags" className="flex max-w-full min-w-0 flex-wrap gap-1">
      {(isLong && !showsAll ? tags.slice(0, few) : tags).map(({ key, value }) => {
        const text = value ? `${key}: ${value}` : key;
        return (
          <li key={key} className="flex max-w-64 min-w-0">
            <Chip title={text}>{text}</Chip>
          </li>
        );
      })}
      {isLong && (
        <li className="flex">
          <Button variant="ghost" size="sm" className="h-6!" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Fewer tags' : `${tags.length - few} more tags`}
          </Button>
        </li>
      )}
    </ul>
  );
}
