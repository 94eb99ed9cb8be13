import clsx from 'clsx';
import { X } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const TONES = {
  neutral: 'border-line bg-subtle text-ink',
  muted: 'border-dashed border-line-strong text-muted',
  accent: 'border-transparent bg-accent-soft text-accent',
  ok: 'border-transparent bg-ok-soft text-ok',
  warn: 'border-transparent bg-warn-soft text-warn',
  danger: 'border-transparent bg-danger-soft text-danger',
};
export type Tone = keyof typeof TONES;

interface ChipProps extends ComponentProps<'span'> {
  tone?: Tone;
  /** For privileges and other words of SQL. */
  mono?: boolean;
  remove?: { label: string; onRemove: () => void };
}

/** A value among others: a privilege, a tag, something picked. */
export function Chip({ tone = 'neutral', mono, remove, className, children, ...rest }: ChipProps): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-6 max-w-full min-w-0 items-center gap-1 rounded-md border pl-1.5 align-middle whitespace-nowrap',
        mono ? 'font-mono text-2xs font-medium' : 'text-xs',
        !remove && 'pr-1.5',
        TONES[tone],
        className,
      )}
      {...rest}
    >
      {typeof children === 'string' ? <span className="truncate">{children}</span> : children}
      {remove && (
        <button
          type="button"
          aria-label={remove.label}
          onClick={remove.onRemove}
          className="-mr-px -ml-1 flex size-6 shrink-0 items-center justify-center rounded-md text-faint hover:text-ink"
        >
          <X aria-hidden className="size-3" />
        </button>
      )}
    </span>
  );
}

/** A status or a count beside a name. */
export function Badge({ tone = 'neutral', className, ...rest }: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-full border px-1.5 text-2xs font-medium whitespace-nowrap tabular-nums',
        TONES[tone],
        className,
      )}
      {...rest}
    />
  );
}
