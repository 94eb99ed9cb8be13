'use client';

import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useRefusal } from '@/components/data/lens';
import { Prose } from './prose';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align = 'end', children }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-48 overflow-y-auto p-1 outline-none"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  /** A lucide icon, or an element such as `<KindIcon>`. */
  icon?: LucideIcon | ReactElement;
  onSelect: () => void;
  /** Why it cannot be used. The item stays reachable, and says so. */
  refusal?: string | null;
  danger?: boolean;
  children: ReactNode;
}

export function MenuItem(props: MenuItemProps): ReactNode {
  const { icon: Icon, onSelect, danger, children } = props;
  const refusal = useRefusal(props);
  return (
    <Radix.Item
      aria-disabled={Boolean(refusal) || undefined}
      onSelect={refusal ? (event) => event.preventDefault() : onSelect}
      className={clsx('option items-start py-1.5', refusal ? 'cursor-not-allowed text-faint' : danger && 'text-danger')}
    >
      {Icon && <span className="mt-0.5">{'props' in Icon ? Icon : <Icon aria-hidden className="opacity-70" />}</span>}
      <span className="min-w-0 wrap-anywhere">
        {children}
        {refusal && (
          <span className="block text-xs">
            <Prose>{refusal}</Prose>
          </span>
        )}
      </span>
    </Radix.Item>
  );
}

interface MenuChoicesProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  options: readonly { value: string; label: string }[];
}

export function MenuChoices({ label, value, onChange, options }: MenuChoicesProps): ReactNode {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={onChange}>
      <MenuLabel>{label}</MenuLabel>
      {options.map((option) => (
        <Radix.RadioItem key={option.value} value={option.value} className="option">
          <span className="flex-1 truncate">{option.label}</span>
          <Radix.ItemIndicator>
            <Check aria-hidden />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="px-2 py-1 text-xs wrap-anywhere text-faint">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}
