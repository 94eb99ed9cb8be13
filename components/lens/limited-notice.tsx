'use client';

import type { ReactNode } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import { Notice } from '@/components/ui/notice';

/** `to` names what is covered, and leads up to "the objects": "grants on". */
export function LimitedNotice({ to }: { to: string }): ReactNode {
  const workspace = useWorkspace();
  return (
    <Notice>
      Your view is limited to {to} the objects that you own, manage or have READ METADATA on
      {workspace && ` from workspace ${workspace}`}.
    </Notice>
  );
}
