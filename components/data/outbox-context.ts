'use client';

import { createContext } from 'react';
import type { WaitingReply } from '@/lib/gate/reply';

export interface Followed extends WaitingReply {
  /** The toast for when it has landed. */
  success?: string;
}

export interface OutboxSetting {
  /** This server sends changes upstream, and nobody need run their SQL. */
  writing: boolean;
  /** Takes over from the success message of a write that is not in force yet. */
  follow: (change: Followed) => void;
}

export const OutboxContext = createContext<OutboxSetting>({ writing: false, follow: () => {} });
