import { SearchX } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { EmptyState } from './empty-state';

/** In place of a page whose subject is absent or hidden. */
export function NotFound(props: Omit<ComponentProps<typeof EmptyState>, 'icon'>): ReactNode {
  return (
    <>
      <h1 className="sr-only">Not found</h1>
      <EmptyState icon={SearchX} {...props} />
    </>
  );
}
