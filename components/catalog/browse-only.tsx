import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';

export function BrowseOnlyLock(): ReactNode {
  return (
    <span role="img" aria-label="Browse only" title="You can only browse this" className="text-faint">
      <Lock aria-hidden className="size-3" />
    </span>
  );
}
