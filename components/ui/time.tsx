import type { ReactNode } from 'react';

const DATE = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
const MINUTE = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });
const EXACT = new Intl.DateTimeFormat('en', { dateStyle: 'full', timeStyle: 'long' });

/** In the reader's time zone, with the exact instant on hover. Never "3 days ago": this is an audit trail. */
export function Time({ at, dateOnly }: { at: number | string; dateOnly?: boolean }): ReactNode {
  const date = new Date(at);
  return (
    <time
      dateTime={date.toISOString()}
      title={EXACT.format(date)}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {(dateOnly ? DATE : MINUTE).format(date)}
    </time>
  );
}
