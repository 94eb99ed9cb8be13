'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { Link } from '@/components/ui/link';
import { entriesFor } from './entries';

const MAX_COUNT = 99;

/** Down the left, and along the bottom of a phone. */
export function Rail(): ReactNode {
  const session = useSession();
  const pathname = usePathname();
  return (
    <nav
      aria-label="Main"
      className="flex shrink-0 gap-1 overflow-auto bg-canvas p-1 max-md:order-last max-md:border-t md:w-17 md:flex-col md:border-r md:py-2 md:[@media(max-height:820px)]:gap-0"
    >
      {entriesFor(session).map(({ href, label, icon: Icon, alsoAt, waiting }) => {
        const count = waiting?.(session) ?? 0;
        return (
          <Link
            key={href}
            href={href}
            aria-current={`${pathname}/`.startsWith(`${href}/`) || pathname === alsoAt ? 'page' : undefined}
            className="group relative flex flex-col items-center gap-0.5 rounded-md py-1 text-2xs font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:text-ink max-md:flex-1 max-md:px-1.5 md:[@media(max-height:820px)]:py-0.5"
          >
            <span className="flex h-7 w-9 items-center justify-center rounded-md group-hover:bg-hover group-aria-[current]:bg-accent-soft group-aria-[current]:text-accent">
              <Icon aria-hidden className="size-4.5" />
            </span>
            {label}
            {count > 0 && (
              <span className="absolute top-0 left-1/2 ml-2 min-w-4 rounded-full bg-accent-solid px-1 text-center text-white tabular-nums">
                {count > MAX_COUNT ? `${MAX_COUNT}+` : count}
                <span className="sr-only"> waiting</span>
              </span>
            )}
          </Link>
        );
      })}
    </nav>
  );
}
