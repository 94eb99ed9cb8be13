'use client';

import { useQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use } from 'react';
import type { Session } from '@/lib/console/session';
import { useLens } from './lens';
import { consoleQuery, useConsoleQuery } from './queries';

const REFRESH = { refetchInterval: 30_000 };

interface Sessions {
  signedIn: Session;
  viewed: Session;
}

const SessionContext = createContext<Sessions | null>(null);

/** `initial` comes with the page, so the frame never waits. It also serves when the URL names no real workspace. */
export function SessionProvider({ initial, children }: { initial: Session; children: ReactNode }): ReactNode {
  const { data: signedIn = initial } = useQuery({
    ...consoleQuery('session', {}, { ...useLens(), as: undefined }),
    ...REFRESH,
  });
  const { data: viewed = signedIn } = useConsoleQuery('session', {}, REFRESH);
  return <SessionContext value={{ signedIn, viewed }}>{children}</SessionContext>;
}

function useSessions(): Sessions {
  const sessions = use(SessionContext);
  if (!sessions) throw new Error('A session is known only within the frame.');
  return sessions;
}

/** Whose console is shown: whoever is signed in, unless they view it as someone else. */
export function useSession(): Session {
  return useSessions().viewed;
}

export function useSignedIn(): Session {
  return useSessions().signedIn;
}
