'use client';

import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { useWorkspace } from '@/components/data/workspace';
import { Notice } from '@/components/ui/notice';

export function LimitedNotice(): ReactNode {
  const { seesDirectory } = useSession();
  const workspace = useWorkspace();
  return (
    <Notice>
      Your view is limited to changes to {seesDirectory && 'principals, and to '}the objects that you own, manage or
      have READ METADATA on{workspace && ` from workspace ${workspace}`}.
    </Notice>
  );
}
