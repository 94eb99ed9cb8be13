'use client';

import clsx from 'clsx';
import { Command } from 'cmdk';
import { Popover } from 'radix-ui';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Chip } from './chip';

interface Option {
  key: string;
  /** For screen readers. */
  name: string;
  content: ReactNode;
}

interface ComboboxProps<Item> {
  label: string;
  hideLabel?: boolean;
  optional?: boolean;
  placeholder: string;
  text: string;
  onTextChange: (text: string) => void;
  /** What matches `text`; undefined until that is known, so that Enter never picks from an older list. */
  items: readonly Item[] | undefined;
  /** Shown below the items, or in their place: "No match", a failure. */
  status?: string;
  describe: (item: Item) => Option;
  value: readonly Item[];
  onChange: (value: Item[]) => void;
  /** A pick replaces the one before. */
  single?: boolean;
}

/** A search field whose picks become chips. The caller does the searching. */
export function Combobox<Item>(props: ComboboxProps<Item>): ReactNode {
  const { label, hideLabel, placeholder, text, onTextChange, items, status, describe, value, onChange, single } = props;
  const [open, setOpen] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const picked = new Set(value.map((item) => describe(item).key));

  function pick(item: Item): void {
    onChange(single ? [item] : [...value, item]);
    onTextChange('');
    setOpen(false);
  }

  // An Enter that came before the list picks only what the text can only mean.
  const enteredEarly = useRef(false);
  const pickMeant = useEffectEvent((found: readonly Item[]) => {
    const named = found.filter((item) => describe(item).name.toLowerCase() === text.trim().toLowerCase());
    const [meant, ...others] = named.length > 0 ? named : found;
    if (meant && others.length === 0 && !picked.has(describe(meant).key)) pick(meant);
  });
  useEffect(() => {
    if (!items || !enteredEarly.current) return;
    enteredEarly.current = false;
    pickMeant(items);
  }, [items]);

  return (
    <Command label={label} shouldFilter={false} vimBindings={false} loop className="flex min-w-0 flex-col gap-1.5">
      {!hideLabel && (
        <span aria-hidden className="font-medium">
          {label}
          {props.optional && <span className="ml-1.5 text-xs font-normal text-faint">optional</span>}
        </span>
      )}
      <Popover.Root open={open} onOpenChange={setOpen}>
        <Popover.Anchor className={clsx('control flex items-center gap-1 px-1 py-0.75', !single && 'flex-wrap')}>
          {value.map((item) => {
            const { key, name, content } = describe(item);
            const onRemove = (): void => {
              onChange(value.filter((other) => other !== item));
              input.current?.focus();
            };
            return (
              // The list claims Enter, which the chip's button needs.
              <Chip
                key={key}
                remove={{ label: `Remove ${name}`, onRemove }}
                onKeyDown={(event) => event.stopPropagation()}
              >
                {content}
              </Chip>
            );
          })}
          <Command.Input
            asChild
            ref={input}
            value={text}
            onValueChange={(typed) => {
              enteredEarly.current = false;
              onTextChange(typed);
              setOpen(true);
            }}
            onClick={() => setOpen(true)}
            onBlur={() => setOpen(false)}
            onKeyDown={(event) => {
              if (event.key === 'Enter') enteredEarly.current = !items && text.trim() !== '';
              if (event.key === 'ArrowDown') setOpen(true);
              if (event.key === 'Backspace' && !text && !event.repeat) onChange(value.slice(0, -1));
            }}
          >
            <input
              {...(open
                ? {}
                : { 'aria-expanded': false, 'aria-controls': undefined, 'aria-activedescendant': undefined })}
              maxLength={255}
              placeholder={value.length === 0 ? placeholder : single ? undefined : 'Add another'}
              className={clsx('h-6 flex-1 bg-transparent px-1.5 outline-none', single ? 'w-6' : 'w-24')}
            />
          </Command.Input>
        </Popover.Anchor>
        <Popover.Content
          role="presentation"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onInteractOutside={(event) => event.target === input.current && event.preventDefault()}
          onMouseDown={(event) => event.preventDefault()}
          className="floating w-(--radix-popover-trigger-width) min-w-64 p-1"
        >
          <Command.List label={label} className="max-h-64 overflow-y-auto">
            {items?.map((item) => {
              const { key, content } = describe(item);
              return picked.has(key) ? null : (
                <Command.Item key={key} value={key} onSelect={() => pick(item)} className="option">
                  {content}
                </Command.Item>
              );
            })}
          </Command.List>
          {status && (
            <p role="status" className="px-2 py-1.5 text-xs text-muted">
              {status}
            </p>
          )}
        </Popover.Content>
      </Popover.Root>
    </Command>
  );
}
