import type { FactRow } from '@/lib/commands/import/rows';
import type { Command } from '@/lib/commands/schema';
import { ACCOUNT_USERS } from '@/lib/evaluator/facts';
import { quoteName } from '@/lib/evaluator/names';
import { DAY } from '@/lib/time';

/** One change set of the invented company's history. Its parts run in the order of these fields. */
export interface Chapter {
  by: string;
  reason: string;
  workspace?: string;
  sql?: string;
  /** For what SQL has no statement for. */
  commands?: Command[];
  facts?: FactRow[];
}

export const EVERYONE = quoteName(ACCOUNT_USERS);

export function email(login: string): string {
  return `${login}@example.com`;
}

/** A person, as SQL names them. */
export function user(login: string): string {
  return quoteName(email(login));
}

export function daysAfter(now: number, days: number): string {
  return new Date(now + days * DAY).toISOString();
}
