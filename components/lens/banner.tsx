'use client';

import { CalendarClock, Eye, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { instantOf, isPast, useChangeLens, useLens } from '@/components/data/lens';
import { useSignedIn } from '@/components/data/session';
import { Button } from '@/components/ui/button';
import { Time } from '@/components/ui/time';

/** Says through whose eyes and at what time the console is seen, unless that is one's own and now. */
export function LensBanner(): ReactNode {
  const lens = useLens();
  const { name } = useSignedIn();
  const { viewAs, lookAt } = useChangeLens();
  const instant = instantOf(lens.at);
  if (!lens.as && !isPast(lens)) return null;
  return (
    <section aria-label="Read-only view" className="shrink-0 divide-y border-b bg-accent-soft">
      {lens.as && (
        <Line icon={Eye} exit="Back to my own view" onExit={() => viewAs(null)}>
          Viewing as{' '}
          <b title={lens.as} className="inline-block max-w-80 truncate align-bottom font-semibold">
            {lens.as}
          </b>
          , read-only. You are signed in as {name}.
        </Line>
      )}
      {isPast(lens) && (
        <Line icon={CalendarClock} exit="Back to the present" onExit={() => lookAt({})}>
          Looking at{' '}
          <b className="font-semibold">
            {instant === null ? (lens.at ?? `revision ${lens.revision}`) : <Time at={instant} />}
          </b>
          , read-only. Today’s rights decide what you may see.
        </Line>
      )}
    </section>
  );
}

interface LineProps {
  icon: LucideIcon;
  exit: string;
  onExit: () => void;
  children: ReactNode;
}

function Line({ icon: Icon, exit, onExit, children }: LineProps): ReactNode {
  return (
    <div className="flex items-center gap-3.5 px-3 py-1 md:pl-6.5">
      <Icon aria-hidden className="text-accent" />
      <p className="min-w-0 flex-1 wrap-anywhere">{children}</p>
      <Button size="sm" onClick={onExit}>
        {exit}
      </Button>
    </div>
  );
}
