'use client';

import { Ellipsis, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { Menu } from '@/components/ui/menu';
import { Td, Th } from '@/components/ui/table';
import type { Pair } from '@/lib/commands/details';

export function ActionsHead({ className = 'w-12' }: { className?: string }): ReactNode {
  return (
    <Th className={className}>
      <span className="sr-only">Actions</span>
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

export function CommentCell({ comment }: { comment?: string | null }): ReactNode {
  return (
    <Td className="text-muted">
      <span className="line-clamp-2 wrap-anywhere" title={comment ?? undefined}>
        {comment}
      </span>
    </Td>
  );
}

export function TagChips({ tags = [] }: { tags?: readonly Pair[] }): ReactNode {
  return tags.map(({ key, value }) => {
    const text = value ? `${key}: ${value}` : key;
    return (
      <Chip key={key} title={text}>
        {text}
      </Chip>
    );
  });
}
