'use client';

import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLens } from '@/components/data/lens';
import { consoleQuery } from '@/components/data/queries';
import { counted } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { listInWords } from '@/lib/evaluator/words';
import type { Leaver } from '@/lib/offboarding/leaver';

const REMAINS = [
  { part: 'owned', noun: 'owned object' },
  { part: 'grants', noun: 'direct grant' },
  { part: 'groups', noun: 'group' },
  { part: 'tokens', noun: 'token' },
  { part: 'requests', noun: 'open request' },
] as const;

/** Whether someone who is deactivated is really out. It says nothing until every part is known. */
export function LeaverVerdict({ leaver: { name, accountAdmin, limited, caveats } }: { leaver: Leaver }): ReactNode {
  const lens = useLens();
  const parts = useQueries({
    queries: REMAINS.map(({ part }) => consoleQuery('leaver', { name, part, limit: 1 }, lens)),
  });
  if (!parts.every(({ isSuccess }) => isSuccess)) return null;
  const left = REMAINS.flatMap(({ noun }, at) => {
    const total = parts[at]?.data?.total;
    return total ? counted(total, noun) : [];
  }).concat(accountAdmin ? 'the account admin role' : []);
  if (left.length > 0) {
    return <Notice tone="warn">Not fully out: deactivated, and still left with {listInWords(left)}.</Notice>;
  }
  return limited || caveats.length > 0 ? (
    <Notice>Deactivated, and nothing is left as far as can be seen from here.</Notice>
  ) : (
    <Notice tone="ok">Out: deactivated, with no object, grant, group, token or request left.</Notice>
  );
}
