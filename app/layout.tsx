import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './globals.css';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/data/providers';

export const metadata: Metadata = {
  title: { default: 'Grantline', template: '%s · Grantline' },
  description: 'A console for Unity Catalog permissions',
  icons: '/icon.svg',
};

/** Every page depends on who asks, so none is rendered at build time. */
export const dynamic = 'force-dynamic';

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
