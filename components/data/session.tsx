'use client';

import { createContext, type ReactNode, use } from 'react';
import type { Session } from '@/lib/console/session';
import { useConsoleQuery } from './queries';

const SessionContext = createContext<Session | null>(null);

/** `initial` comes with the page, so the frame never waits. It also serves when the URL names no real workspace. */
export function SessionProvider({ initial, children }: { initial: Session; children: ReactNode }): ReactNode {
  const { data } = useConsoleQuery('session', {}, { refetchInterval: 30_000 });
  return <SessionContext value={data ?? initial}>{children}</SessionContext>;
}

/** Whoever is signed in. */
export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession is only for screens within the frame.');
  return session;
}
