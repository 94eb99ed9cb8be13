'use client';

import { useSearchParams } from 'next/navigation';
import { parseAsString, useQueryStates } from 'nuqs';
import { createContext, use } from 'react';

/** A time or a revision, as the URL has it. With neither, the present. */
export type When = { at?: string; revision?: string };

/** From where, as whom and at what time every question is asked. It lives in the URL, and links carry it. */
export type Lens = When & { workspace?: string; as?: string };

export function useLens(): Lens {
  const params = useSearchParams();
  const given = (key: keyof Lens): string | undefined => params.get(key) || undefined;
  return { workspace: given('workspace'), as: given('as'), at: given('at'), revision: given('revision') };
}

export function isPast({ at, revision }: When): boolean {
  return Boolean(at ?? revision);
}

/** Milliseconds since the epoch, or null for what is no time. */
export function instantOf(at: string | undefined): number | null {
  const instant = new Date(/^\d+$/.test(at ?? '') ? Number(at) : (at ?? '')).getTime();
  return Number.isNaN(instant) ? null : instant;
}

const CHANGED = { as: parseAsString, at: parseAsString, revision: parseAsString, dialog: parseAsString };

export function useChangeLens(): { viewAs: (name: string | null) => void; lookAt: (when: When) => void } {
  const [, setUrl] = useQueryStates(CHANGED, { history: 'push' });
  return {
    viewAs: (name) => void setUrl({ as: name, dialog: null }),
    lookAt: ({ at, revision }) => void setUrl({ at: at ?? null, revision: revision ?? null, dialog: null }),
  };
}

export function readOnlyReason(lens: Lens): string | null {
  if (lens.as) return `Nothing can be changed while you view as ${lens.as}.`;
  return isPast(lens) ? 'Nothing can be changed while you look at another time.' : null;
}

/** Why the page within is read-only. The top bar lies outside it. */
export const ReadOnlyContext = createContext<string | null>(null);

/** Only a control that changes something is given a `refusal`, if only null, and a read-only page refuses them all. */
export function useRefusal(props: { refusal?: string | null }): string | null | undefined {
  const readOnly = use(ReadOnlyContext);
  return 'refusal' in props ? (readOnly ?? props.refusal) : null;
}
