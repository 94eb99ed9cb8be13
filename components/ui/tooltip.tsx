'use client';

import { Tooltip as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Prose } from './prose';

interface TooltipProps {
  /** Without it the child is left as it is. */
  content: ReactNode;
  side?: 'top' | 'right' | 'bottom' | 'left';
  /** Also opens on a click, which is all that a touch screen has. */
  opensOnClick?: boolean;
  children: ReactElement;
}

export function Tooltip({ content, side, opensOnClick, children }: TooltipProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Radix.Root open={open && Boolean(content)} onOpenChange={setOpen}>
      <Radix.Trigger
        asChild
        onClick={(event) => {
          if (!opensOnClick) return;
          event.preventDefault();
          setOpen(true);
        }}
      >
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          side={side}
          sideOffset={6}
          collisionPadding={8}
          className="z-60 max-w-xs rounded-md bg-ink px-2 py-1 text-xs wrap-anywhere text-surface"
        >
          <Prose>{content}</Prose>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
