import type { ReactNode } from 'react';

/** Labelled values, one on each row. */
export function Facts({ facts }: { facts: readonly (readonly [label: string, value: ReactNode])[] }): ReactNode {
  if (facts.length === 0) return null;
  return (
    <dl className="grid grid-cols-[6rem_minmax(0,1fr)] gap-x-4 gap-y-1 sm:grid-cols-[9rem_minmax(0,1fr)]">
      {facts.map(([label, value], index) => (
        <div key={index} className="contents">
          <dt className="py-0.5 text-muted">{label}</dt>
          <dd className="flex min-h-6 flex-wrap items-center gap-x-1.5 wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
