import clsx from 'clsx';
import type { ReactNode } from 'react';

/** Without a `value`, it shows only that work is going on. */
export function ProgressBar({ label, value, max }: { label: string; value?: number; max: number }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      className={clsx(
        'h-1.5 min-w-12 flex-1 overflow-hidden rounded-full',
        value === undefined ? 'bg-accent-soft motion-safe:animate-pulse' : 'bg-hover',
      )}
    >
      <div className="h-full bg-accent-solid" style={{ width: `${(100 * (value ?? 0)) / Math.max(max, 1)}%` }} />
    </div>
  );
}
