import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from './link';

/** Above a page's header, to the page that it lies under. */
export function BackLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Link href={href} className="-mb-2 -ml-1 flex h-6 w-fit max-w-full items-center text-muted hover:text-ink">
      <ChevronLeft aria-hidden />
      <span className="truncate">{children}</span>
    </Link>
  );
}
