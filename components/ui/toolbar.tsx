import type { ReactNode } from 'react';

interface ToolbarProps {
  /** How many there are, in words. A screen reader hears it change. */
  count?: string | false;
  actions?: ReactNode;
  /** The filters. */
  children?: ReactNode;
}

/** The row above a list: filters, then the count, and actions at the far end. */
export function Toolbar({ count, actions, children }: ToolbarProps): ReactNode {
  return (
    <div className="flex min-h-8 flex-wrap items-center gap-x-3 gap-y-2">
      {children}
      <span role="status" className="min-w-0 flex-1 truncate text-muted">
        {count}
      </span>
      {actions}
    </div>
  );
}
