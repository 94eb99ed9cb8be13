'use client';

import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { LimitedNotice } from '@/components/lens/limited-notice';

export function LimitedChanges(): ReactNode {
  return <LimitedNotice to={useSession().seesDirectory ? 'changes to principals, and to' : 'changes to'} />;
}
