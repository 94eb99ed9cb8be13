import type { Door } from '@/lib/commands/metastore';
import type { Principal } from '@/lib/evaluator/facts';
import type { Db } from './db';

const MAX_DETAIL_LENGTH = 1000;

export const EVENT_KINDS = [
  'signed in',
  'sign-in refused',
  'signed out',
  'password set',
  'identity linked',
  'identity unlinked',
  'link made',
  'admin recovered',
  'address confirmed',
  'token made',
  'token revoked',
  'write refused',
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export interface SecurityEvent {
  kind: EventKind;
  at: number;
  door: Door;
  /** Who acted, when that is known. */
  principal?: Pick<Principal, 'id' | 'name'>;
  address?: string;
  /** Never a secret. */
  detail?: string;
}

export async function recordEvent(tx: Db, { principal, detail, ...event }: SecurityEvent): Promise<void> {
  await tx.securityEvent.createMany({
    data: {
      ...event,
      principalId: principal?.id,
      principalName: principal?.name,
      // A refusal may quote anything that the caller sent.
      detail: detail?.slice(0, MAX_DETAIL_LENGTH).replace(/[\0\p{Surrogate}]/gu, '\uFFFD'),
    },
  });
}
