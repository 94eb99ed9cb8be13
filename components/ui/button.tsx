'use client';

import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useRefusal } from '@/components/data/lens';
import { Spinner } from './icons';
import { Link } from './link';
import { Tooltip } from './tooltip';

const VARIANTS = {
  primary: 'border-transparent bg-accent-solid text-white not-aria-disabled:hover:brightness-95',
  secondary: 'border-line-strong bg-surface text-ink not-aria-disabled:hover:bg-subtle',
  ghost: 'border-transparent text-muted not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-ink',
  danger: 'border-transparent bg-danger-solid text-white not-aria-disabled:hover:brightness-95',
};
const SIZES = {
  sm: { labelled: 'h-7 gap-1 px-2 text-xs', square: 'size-6' },
  md: { labelled: 'h-8 gap-1.5 px-3 text-sm', square: 'size-8' },
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

function classesOf({ variant = 'secondary', size = 'md' }: Look, labelled: boolean): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center rounded-md border font-medium whitespace-nowrap',
    'aria-disabled:cursor-not-allowed aria-disabled:opacity-55',
    VARIANTS[variant],
    SIZES[size][labelled ? 'labelled' : 'square'],
  );
}

export interface ButtonProps extends Look, Omit<ComponentProps<'button'>, 'disabled'> {
  /** Why it cannot be used. The button stays visible and focusable, and says so. See `useRefusal`. */
  refusal?: string | null;
  busy?: boolean;
  /** The name and tooltip of a button that shows only its icon. */
  label?: string;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant, size, icon: Icon, refusal: _own, busy, label, className, children, onClick, ...rest } = props;
  const refusal = useRefusal(props);
  const blocked = Boolean(refusal) || busy;
  return (
    <Tooltip content={refusal ?? label} opensOnClick={Boolean(refusal)}>
      <button
        type="button"
        aria-label={label}
        aria-disabled={blocked || undefined}
        aria-busy={busy || undefined}
        className={clsx(classesOf({ variant, size }, children !== undefined), className)}
        onClick={blocked ? (event) => event.preventDefault() : onClick}
        {...rest}
      >
        {busy ? <Spinner /> : Icon && <Icon aria-hidden className={clsx(size === 'sm' && 'size-3.5')} />}
        {children}
      </button>
    </Tooltip>
  );
}

/** For an address that the browser must load itself, such as one that leads off the site. */
export function ButtonAnchor({ variant, ...rest }: Pick<Look, 'variant'> & ComponentProps<'a'>): ReactNode {
  return <a className={classesOf({ variant }, true)} {...rest} />;
}

export function ButtonLink(props: Look & ComponentProps<typeof Link>): ReactNode {
  const { variant, size, icon: Icon, className, children, ...rest } = props;
  return (
    <Link className={clsx(classesOf({ variant, size }, true), className)} {...rest}>
      {Icon && <Icon aria-hidden className={clsx(size === 'sm' && 'size-3.5')} />}
      {children}
    </Link>
  );
}
