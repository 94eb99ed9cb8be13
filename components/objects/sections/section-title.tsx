import type { ReactNode } from 'react';
import { formatCount } from '@/components/ui/format';

/** A list gets a filter once it is longer than this. */
export const FILTER_FROM = 10;

export function SectionTitle({ count, children }: { count?: number; children: string }): ReactNode {
  return (
    <>
      {children}
      {count ? <span className="ml-1.5 font-normal text-faint tabular-nums"> {formatCount(count)}</span> : null}
    </>
  );
}
