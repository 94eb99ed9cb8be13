'use client';

import type { ReactNode } from 'react';
import { useConsoleQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { Notice } from '@/components/ui/notice';

/** What bears on every page of a mirror. */
export function MirrorBanner(): ReactNode {
  const { upstream } = useSession();
  const { data } = useConsoleQuery('mirrorNotices', {}, { enabled: upstream !== null, refetchInterval: 30_000 });
  const messages = (data?.caveats ?? []).map(({ message }) => message.replace('so this may', 'so what you see may'));
  if (data?.isLocalOnly) {
    messages.push(
      'The connected metastore has no active user with your address, so you see none of its objects. You can still run the sync in Settings. To see more, make a user whom it knows an account admin under Principals, and sign in as them. Whoever runs Grantline gets the link with ‘grantline invite’.',
    );
  }
  if (messages.length === 0) return null;
  return (
    <aside aria-label="Connected metastore" className="shrink-0 border-b">
      <Notice tone="warn" className="rounded-none md:pl-6">
        {messages.map((message) => (
          <p key={message}>{message}</p>
        ))}
      </Notice>
    </aside>
  );
}
