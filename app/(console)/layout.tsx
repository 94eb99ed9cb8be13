import type { ReactNode } from 'react';
import { PasswordsProvider } from '@/components/auth/passwords-offered';
import { SessionProvider } from '@/components/data/session';
import { Frame } from '@/components/frame/frame';
import { OutboxProvider } from '@/components/outbox/provider';
import { sessionOf } from '@/lib/console/session';
import { read } from '@/lib/gate/gate';
import { failPage, requireCaller } from '@/lib/http/pages';
import { runtime } from '@/lib/server/runtime';

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const session = await read(await requireCaller(), sessionOf).catch(failPage);
  return (
    <SessionProvider initial={session}>
      <PasswordsProvider offered={!runtime().passwordsOff}>
        <OutboxProvider writing={runtime().upstream?.write ?? false}>
          <Frame isDemo={runtime().demo !== null}>{children}</Frame>
        </OutboxProvider>
      </PasswordsProvider>
    </SessionProvider>
  );
}
