'use client';

import clsx from 'clsx';
import { Check, ChevronDown, Search } from 'lucide-react';
import { Checkbox as RadixCheckbox } from 'radix-ui';
import { type ComponentProps, createContext, type KeyboardEvent, type ReactNode, use, useId } from 'react';
import { Prose } from './prose';

const ControlProps = createContext<{ id?: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>({});

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | null;
  optional?: boolean;
  className?: string;
  /** One Input, Textarea or Select, which takes its label and description from here. */
  children: ReactNode;
}

export function Field({ label, hint, error, optional, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <div className="flex items-baseline gap-1.5">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="text-xs text-faint">optional</span>}
      </div>
      <ControlProps value={{ id, 'aria-describedby': note ? `${id}-note` : undefined, 'aria-invalid': Boolean(error) }}>
        {children}
      </ControlProps>
      {note && (
        <p id={`${id}-note`} className={clsx('text-xs', error ? 'text-danger' : 'text-muted')}>
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return <input autoComplete="off" className={clsx('control', className)} {...use(ControlProps)} {...rest} />;
}

/** ⌘Enter or Ctrl+Enter presses the form's button, and so saves nothing while that is busy or refused. */
export function submitOnShortcut(event: KeyboardEvent<HTMLElement>): void {
  const button = event.currentTarget.closest('form')?.querySelector<HTMLElement>('[type=submit]');
  const isPicking = (event.target as HTMLElement).matches('input[aria-expanded=true]');
  if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey) || !button || isPicking) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}

export function Textarea({ className, ...rest }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      rows={3}
      onKeyDown={submitOnShortcut}
      className={clsx('control py-1.5', className)}
      {...use(ControlProps)}
      {...rest}
    />
  );
}

/** The browser's own list, which phones and screen readers know best. Its children are `<option>`s. */
export function Select({ className, ...rest }: ComponentProps<'select'>): ReactNode {
  return (
    <div className={clsx('relative', className)}>
      <select className="control appearance-none pr-8" {...use(ControlProps)} {...rest} />
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2 right-2 text-faint" />
    </div>
  );
}

interface CheckboxProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Checkbox({ label, hint, checked, onChange, disabled }: CheckboxProps): ReactNode {
  const id = useId();
  return (
    <div className="relative flex min-h-6 min-w-0 items-start gap-2">
      <RadixCheckbox.Root
        id={id}
        checked={checked}
        disabled={disabled}
        onCheckedChange={(state) => onChange(state === true)}
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-0.5 flex size-4 shrink-0 items-center justify-center rounded-sm border border-faint bg-surface text-white disabled:opacity-50 data-[state=checked]:border-accent-solid data-[state=checked]:bg-accent-solid"
      >
        <RadixCheckbox.Indicator>
          <Check aria-hidden className="size-3 stroke-3" />
        </RadixCheckbox.Indicator>
      </RadixCheckbox.Root>
      <div className="min-w-0 wrap-anywhere">
        <label htmlFor={id} className="block cursor-pointer">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-xs text-muted">
            <Prose>{hint}</Prose>
          </p>
        )}
      </div>
    </div>
  );
}

interface FilterInputProps {
  /** Its name and placeholder. */
  label: string;
  value: string;
  onChange: (value: string) => void;
  className?: string;
}

export function FilterInput({ label, value, onChange, className = 'w-64 max-w-full' }: FilterInputProps): ReactNode {
  return (
    <div className={clsx('relative', className)}>
      <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={255}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="pl-8"
      />
    </div>
  );
}
