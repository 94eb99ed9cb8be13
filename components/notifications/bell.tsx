'use client';

import clsx from 'clsx';
import { Bell as BellIcon, Check } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ReactNode, useRef, useState } from 'react';
import { markRead } from '@/app/actions/notifications';
import { useLens } from '@/components/data/lens';
import { useAction } from '@/components/data/mutations';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { formatCount } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import type { Inbox, InboxItem } from '@/lib/notifications/inbox';
import { NOTIFICATIONS_URL, useList } from './use-list';

const REFRESH_MS = 30_000;
const LARGEST_COUNT = 99;

export function Bell(): ReactNode {
  const { as } = useLens();
  if (!as) return <OwnBell />;
  return (
    <Button variant="ghost" icon={BellIcon} label="Notifications" refusal={`Only ${as} sees their notifications.`} />
  );
}

function OwnBell(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const panel = useRef<HTMLDivElement>(null);
  const query = useList<Inbox>(NOTIFICATIONS_URL, REFRESH_MS);
  const { mutate: mark } = useAction(markRead, { toastError: true });
  const unread = query.data?.unread ?? 0;
  const newest = query.data?.items[0];
  const empty = (
    <EmptyState icon={BellIcon} title="No notifications">
      You are told here about your requests, and those that wait for you.
    </EmptyState>
  );
  return (
    <Popover.Root
      open={isOpen}
      onOpenChange={(open) => {
        setOpen(open);
        if (open) void query.refetch();
      }}
    >
      <div className="relative flex">
        <Popover.Trigger asChild>
          <Button
            variant="ghost"
            icon={BellIcon}
            aria-label={unread > 0 ? `Notifications: ${formatCount(unread)} unread` : 'Notifications'}
          />
        </Popover.Trigger>
        {unread > 0 && (
          <span
            aria-hidden
            className="pointer-events-none absolute -top-0.5 left-4 min-w-4 rounded-full bg-accent-solid px-1 text-center text-2xs/4 font-medium text-white tabular-nums"
          >
            {unread > LARGEST_COUNT ? `${LARGEST_COUNT}+` : unread}
          </span>
        )}
      </div>
      <Popover.Portal>
        <Popover.Content
          ref={panel}
          aria-label="Notifications"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onOpenAutoFocus={(event) => {
            // Left alone, the focus would land on the first button and open its tooltip.
            event.preventDefault();
            panel.current?.focus();
          }}
          className="floating flex max-h-[min(36rem,var(--radix-popover-content-available-height))] w-104 max-w-[calc(100vw-1rem)] flex-col outline-none"
        >
          <div className="flex items-center justify-between border-b py-1.5 pr-2 pl-4">
            <h2 className="font-semibold">Notifications</h2>
            <Button
              variant="ghost"
              size="sm"
              refusal={unread > 0 ? null : 'Nothing is unread.'}
              onClick={() => newest && mark({ id: newest.id, andOlder: true })}
            >
              Mark all read
            </Button>
          </div>
          <div className="overflow-y-auto p-1.5">
            <QueryState query={query} empty={empty}>
              {({ items }) => (
                <ul>
                  {items.map((item) => (
                    <Row
                      key={item.id}
                      item={item}
                      onRead={() => mark({ id: item.id })}
                      onLeave={() => setOpen(false)}
                    />
                  ))}
                </ul>
              )}
            </QueryState>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Row({ item, onRead, onLeave }: { item: InboxItem; onRead: () => void; onLeave: () => void }): ReactNode {
  const { title, body, path, at, isRead } = item;
  const link = useRef<HTMLAnchorElement>(null);
  return (
    <li className="relative flex items-start rounded-md hover:bg-subtle">
      <Link
        ref={link}
        href={path}
        className="flex min-w-0 flex-1 gap-2 rounded-md p-2 wrap-anywhere"
        onClick={() => {
          if (!isRead) onRead();
          onLeave();
        }}
      >
        <span className={clsx('mt-1.75 size-1.5 shrink-0 rounded-full', !isRead && 'bg-accent-solid')} />
        <span className="flex min-w-0 flex-col gap-0.5">
          {!isRead && <span className="sr-only">Unread:</span>}
          <span className={clsx('line-clamp-3', !isRead && 'font-medium')}>
            <Prose>{title}</Prose>
          </span>
          {body && <span className="line-clamp-2 text-muted">{body}</span>}
          <span className="text-xs text-muted">
            <Time at={at} />
          </span>
        </span>
      </Link>
      <div className="m-1.5 size-6 shrink-0">
        {!isRead && (
          <Button
            variant="ghost"
            size="sm"
            icon={Check}
            label="Mark read"
            onClick={() => {
              // The button is about to go, and the focus must not go with it.
              link.current?.focus();
              onRead();
            }}
          />
        )}
      </div>
    </li>
  );
}
