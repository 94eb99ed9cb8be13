import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Badge } from '@/components/ui/chip';
import { formatCount } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { Prose } from '@/components/ui/prose';

interface PanelProps {
  title: string;
  count?: number;
  /** At the far end of its heading. */
  action?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, count, action, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="min-w-0 overflow-hidden rounded-lg border">
      <div className="flex h-10 items-center gap-2 border-b bg-canvas px-4">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {count !== undefined && <Badge>{formatCount(count)}</Badge>}
        <span className="ml-auto">{action}</span>
      </div>
      {children}
    </section>
  );
}

export function PanelLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Link href={href} className="-mr-1 flex h-6 items-center gap-0.5 rounded-sm text-xs text-muted hover:text-ink">
      {children}
      <ChevronRight aria-hidden className="size-3.5" />
    </Link>
  );
}

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className="divide-y">{children}</ul>;
}

interface RowProps {
  href: string;
  title: string;
  /** Lines below the title. */
  children: ReactNode;
  /** A status or buttons, which go below on a phone. */
  end: ReactNode;
}

export function Row({ href, title, children, end }: RowProps): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
      <div className="flex min-w-0 flex-1 basis-56 flex-col items-start wrap-anywhere text-muted">
        <Link
          href={href}
          title={title}
          className="line-clamp-2 min-h-6 rounded-sm pt-0.5 font-medium text-ink hover:text-accent hover:underline"
        >
          <Prose>{title}</Prose>
        </Link>
        {children}
      </div>
      <div className="flex shrink-0 items-center gap-2">{end}</div>
    </li>
  );
}

interface LinkRowProps {
  href: string;
  icon?: LucideIcon;
  title: string;
  hint?: string;
  end?: ReactNode;
}

/** A row that is one link. */
export function LinkRow({ href, icon: Icon, title, hint, end }: LinkRowProps): ReactNode {
  return (
    <li>
      <Link href={href} className="flex items-start gap-2.5 px-4 py-2 -outline-offset-2 hover:bg-canvas">
        {Icon && <Icon aria-hidden className="mt-0.5 text-faint" />}
        <span className="min-w-0 flex-1 wrap-anywhere">
          <span className={hint ? 'font-medium' : undefined}>{title}</span>
          {hint && <span className="block text-xs text-muted">{hint}</span>}
        </span>
        {end}
      </Link>
    </li>
  );
}
