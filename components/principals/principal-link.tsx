'use client';

import type { ReactNode } from 'react';
import { reachHref } from '@/components/answers/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { Link } from '@/components/ui/link';
import { PrincipalName } from '@/components/ui/names';
import { principalHref } from './principal-href';

/** A principal's page knows only the present, so from another time this leads to what it could reach then. */
export function PrincipalLink({ principal }: { principal: { kind: string; name: string } }): ReactNode {
  const hrefOf = isPast(useLens()) ? reachHref : principalHref;
  return (
    <Link
      href={hrefOf(principal.name)}
      className="inline-flex min-h-6 max-w-full min-w-0 items-center rounded-sm align-middle hover:text-accent hover:underline"
    >
      <PrincipalName principal={principal} />
    </Link>
  );
}
