'use client';

import { Ellipsis, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button';
import { Menu } from './menu';
import { Td, Th } from './table';

/** The header of a column of buttons, which only a screen reader needs. */
export function ActionsHead({
  label = 'Actions',
  className = 'w-12',
}: {
  label?: string;
  className?: string;
}): ReactNode {
  return (
    <Th className={className}>
      <span className="sr-only">{label}</span>
    </Th>
  );
}

export function RemoveCell(props: Pick<ButtonProps, 'label' | 'refusal' | 'onClick'>): ReactNode {
  return (
    <Td className="py-0">
      <Button variant="ghost" size="sm" icon={X} className="align-middle" {...props} />
    </Td>
  );
}

export function MenuCell({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Td className="py-0">
      <Menu trigger={<Button variant="ghost" size="sm" icon={Ellipsis} aria-label={label} className="align-middle" />}>
        {children}
      </Menu>
    </Td>
  );
}
