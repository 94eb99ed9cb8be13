import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './globals.css';
import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Providers } from '@/components/data/providers';
import { NONCE_HEADER } from '@/lib/server/runtime';

export const metadata: Metadata = {
  title: { default: 'Grantline', template: '%s · Grantline' },
  description: 'A console for Unity Catalog permissions',
  icons: '/icon.svg',
};

/** Every page depends on who asks, so none is rendered at build time. */
export const dynamic = 'force-dynamic';

/** Otherwise zod tries whether it may use eval, and the browser reports a breach of the content security policy. */
const NO_EVAL = 'globalThis.__zod_globalConfig = { jitless: true }';

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get(NONCE_HEADER) ?? undefined;
  return (
    <html lang="en" suppressHydrationWarning>
      <body>
        <script nonce={nonce} suppressHydrationWarning>
          {NO_EVAL}
        </script>
        <Providers nonce={nonce}>{children}</Providers>
      </body>
    </html>
  );
}
