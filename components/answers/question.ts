'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { parseAsString, useQueryStates } from 'nuqs';
import { type QueryResult, useConsoleQuery } from '@/components/data/queries';
import type { ObjectRef } from '@/lib/evaluator/names';

const PARAMS = { principal: parseAsString, privilege: parseAsString, kind: parseAsString, name: parseAsString };

export interface AccessQuestion {
  principal?: string;
  privilege?: string;
  object?: ObjectRef;
  ask: (parts: Partial<Record<keyof typeof PARAMS, string | null>>) => void;
}

/** The parts of a question that the tabs share, so that one carries over to the next. They live in the URL. */
export function useAccessQuestion(): AccessQuestion {
  const [{ principal, privilege, kind, name }, setUrl] = useQueryStates(PARAMS, { history: 'push' });
  return {
    principal: principal || undefined,
    privilege: privilege || undefined,
    object: kind ? { kind, name: name ?? '' } : undefined,
    ask: (parts) => void setUrl(parts),
  };
}

interface ObjectQuestion extends AccessQuestion {
  summary: UseQueryResult<QueryResult<'object'>>;
  privilege: string;
}

/** For a tab about one object. Until a privilege is picked, it is the first that can be asked of that object. */
export function useObjectQuestion(): ObjectQuestion {
  const question = useAccessQuestion();
  const { object, privilege } = question;
  const summary = useConsoleQuery('object', object ?? { kind: '' }, { enabled: object !== undefined });
  return { ...question, summary, privilege: privilege ?? summary.data?.askable[0] ?? 'SELECT' };
}
