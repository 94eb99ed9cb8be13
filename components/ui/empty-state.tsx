import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from './prose';

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next, in words. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 rounded-lg border border-dashed px-6 py-10 text-center wrap-anywhere">
      {Icon && <Icon aria-hidden className="mb-1.5 size-5 text-faint" />}
      <p className="font-medium">
        <Prose>{title}</Prose>
      </p>
      {children && <p className="max-w-md text-pretty text-muted">{children}</p>}
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
