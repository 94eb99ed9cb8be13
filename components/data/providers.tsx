'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { ThemeProvider } from 'next-themes';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { Tooltip } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { Toaster } from 'sonner';
import { createQueryClient } from './query-client';

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange nonce={nonce}>
      <NuqsAdapter>
        <QueryClientProvider client={client}>
          <Tooltip.Provider delayDuration={300}>{children}</Tooltip.Provider>
          <Toaster position="bottom-right" />
        </QueryClientProvider>
      </NuqsAdapter>
    </ThemeProvider>
  );
}
