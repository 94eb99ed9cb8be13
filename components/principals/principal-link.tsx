import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { PrincipalName } from '@/components/ui/names';
import { principalHref } from './principal-href';

export function PrincipalLink({ principal }: { principal: { kind: string; name: string } }): ReactNode {
  return (
    <Link
      href={principalHref(principal.name)}
      className="inline-flex min-h-6 max-w-full min-w-0 items-center rounded-sm align-middle hover:text-accent hover:underline"
    >
      <PrincipalName principal={principal} />
    </Link>
  );
}
