'use client';

import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { formatCount } from '@/components/ui/format';

const STEP = 100;

interface LongListProps<Item> {
  items: readonly Item[];
  empty: ReactNode;
  children: (shown: readonly Item[]) => ReactNode;
}

/** For a list that arrives whole, such as a table's columns: it is drawn a part at a time. */
export function LongList<Item>({ items, empty, children }: LongListProps<Item>): ReactNode {
  const [count, setCount] = useState(STEP);
  if (items.length === 0) return empty;
  return (
    <>
      {children(items.slice(0, count))}
      {count < items.length && (
        <Button size="sm" className="self-center" onClick={() => setCount(count + STEP)}>
          Show more ({formatCount(items.length - count)} left)
        </Button>
      )}
    </>
  );
}
