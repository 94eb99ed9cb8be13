'use client';

import type { ReactNode } from 'react';
import { useWhy } from '@/components/access/use-why';
import { requestHref } from '@/components/activity/hrefs';
import { plainRef } from '@/components/data/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { useConsoleQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { whereItStands } from '@/components/requests/summary';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { Verdict } from '@/components/ui/verdict';
import type { Answer } from '@/lib/access/check';
import type { ObjectSummary } from '@/lib/catalog/object';
import { listInWords } from '@/lib/evaluator/words';

type Props = { object: ObjectSummary };

export function verbOf({ dataPrivilege }: ObjectSummary): string {
  return dataPrivilege === 'EXECUTE' ? 'run' : 'read';
}

/** Whether the viewer gets at the object's data. Undefined until that is known, and for what holds none. */
export function useOwnAccess(object: ObjectSummary): Answer | undefined {
  const privilege = object.dataPrivilege;
  const enabled = !isPast(useLens()) && privilege !== null;
  const query = useConsoleQuery('check', { ...plainRef(object), privilege: privilege ?? '' }, { enabled });
  return enabled && !query.error ? query.data : undefined;
}

/** The verdict, which opens its reason. */
export function OwnAccess({ object }: Props): ReactNode {
  const { name } = useSession();
  const why = useWhy();
  const answer = useOwnAccess(object);
  if (!answer) return null;
  const { allowed } = answer;
  // A mask or an unchecked source can only take from a yes, and leaves a no as sure as it was.
  const caveats = answer.caveats.filter(({ code }) => allowed || (code !== 'FILTERED' && code !== 'UNCHECKED_SOURCES'));
  const privilege = object.dataPrivilege;
  return (
    <button
      aria-haspopup="dialog"
      onClick={() => why.open({ subject: name, privilege })}
      className="group flex min-h-6 items-center gap-1.5 rounded-sm text-left"
    >
      <Verdict value={allowed ? 'yes' : 'no'}>
        You {allowed ? 'can' : 'cannot'} {verbOf(object)} this
        {caveats.length > 0 && (allowed ? ', with caveats' : ', as far as is known')}
      </Verdict>
      <span className="underline decoration-line-strong underline-offset-2 group-hover:text-ink">Why?</span>
    </button>
  );
}

/** So that nobody asks twice, or wonders where their request went. */
export function OpenRequests({ object }: Props): ReactNode {
  const { data, error } = useConsoleQuery('requestsRecent', plainRef(object), { refetchInterval: 30_000 });
  const open = error ? [] : (data?.items ?? []).filter(({ status }) => status === 'pending' || status === 'waiting');
  return open.map((request) => (
    <Notice key={request.id} className="mt-1.5">
      You asked {request.group ? `to join ${request.group}` : `for ${listInWords(request.privileges)}`}
      {request.beneficiary !== request.requester && ` for ${request.beneficiary}`}. {whereItStands(request)}.{' '}
      <Link href={requestHref(request.id)} className="link whitespace-nowrap">
        Open the request
      </Link>
    </Notice>
  ));
}
