import type { AccessRequestRow } from '@/lib/store/db';
import { DAY } from '@/lib/time';
import { lapseTime } from './case';

const CHASE_DAYS = 3;
const WARNING_DAYS = 3;

/** When a pending request is next looked at: to chase its deciders, or to let it lapse. */
export function nextChase(row: Pick<AccessRequestRow, 'createdAt' | 'until'>, now: number): number {
  return Math.min(now + CHASE_DAYS * DAY, lapseTime(row));
}

/** When the holder of access that is given now is warned of its end: for short access, half way. */
export function warningTime(until: number | null, now: number): number | null {
  return until === null ? null : until - Math.min(WARNING_DAYS * DAY, Math.ceil((until - now) / 2));
}
