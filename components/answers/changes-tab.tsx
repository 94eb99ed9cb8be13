'use client';

import { CalendarOff, CalendarRange, Equal } from 'lucide-react';
import { parseAsString, useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { ImpactRows } from '@/components/access/impact-detail';
import { ImpactCounts, PartialNotice, Warnings } from '@/components/access/impact';
import { CsvLink } from '@/components/data/csv-link';
import { isPast, useLens, type When } from '@/components/data/lens';
import { type QueryInput, usePagedQuery } from '@/components/data/queries';
import { useSettled } from '@/components/data/url-state';
import { MomentField } from '@/components/lens/moment-field';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import { capitalised } from '@/lib/evaluator/words';
import { isNoRecord } from '@/lib/history/no-record';
import type { Moment } from '@/lib/history/past';
import { DAY } from '@/lib/time';
import { ObjectField, PrincipalField } from './fields';
import { Qualifiers } from './qualifiers';
import { useAccessQuestion } from './question';

const SPANS = { 'Last 24 hours': 1, 'Last 7 days': 7, 'Last 30 days': 30 };
const ENDS = { from: parseAsString, fromRevision: parseAsString, to: parseAsString, toRevision: parseAsString };

export function ChangesTab(): ReactNode {
  const { principal, object } = useAccessQuestion();
  const lens = useLens();
  const [url, setUrl] = useQueryStates(ENDS);
  const start: When = { at: url.from || undefined, revision: url.fromRevision || undefined };
  const chosenEnd: When = { at: url.to || undefined, revision: url.toRevision || undefined };
  const end = isPast(chosenEnd) ? chosenEnd : lens;
  const setStart = ({ at, revision }: When): void => void setUrl({ from: at ?? null, fromRevision: revision ?? null });
  const span = { from: start.at, fromRevision: start.revision, to: end.at, toRevision: end.revision };
  // Each digit of a typed year is another question, and a dear one.
  const settled = JSON.parse(useSettled(JSON.stringify(span), 300)) as typeof span;
  const sinceSetUp = (
    <Button size="sm" onClick={() => setStart({ revision: '1' })}>
      Since set-up
    </Button>
  );
  return (
    <div className="flex flex-col gap-4">
      <search aria-label="Question" className="grid items-start gap-3 md:grid-cols-2">
        <MomentField label="From" isStart value={start} onChange={setStart} />
        <MomentField
          label="To"
          hint={isPast(lens) ? 'the time in view, if empty' : 'now, if empty'}
          value={chosenEnd}
          onChange={({ at, revision }) => void setUrl({ to: at ?? null, toRevision: revision ?? null })}
        />
        <PrincipalField placeholder="Anyone" />
        <ObjectField placeholder="Any object" />
      </search>
      {settled.from || settled.fromRevision ? (
        <Difference input={{ ...settled, ...object, principal }} sinceSetUp={sinceSetUp} />
      ) : (
        <EmptyState
          icon={CalendarRange}
          title="Pick when to start"
          action={
            <>
              {Object.entries(SPANS).map(([label, days]) => (
                <Button
                  key={label}
                  size="sm"
                  onClick={() => setStart({ at: new Date(Date.now() - days * DAY).toISOString() })}
                >
                  {label}
                </Button>
              ))}
              {sinceSetUp}
            </>
          }
        >
          See who gained and who lost which access between two times, whatever the cause.
        </EmptyState>
      )}
    </div>
  );
}

function Difference({ input, sinceSetUp }: { input: QueryInput<'difference'>; sinceSetUp: ReactNode }): ReactNode {
  const query = usePagedQuery('difference', input);
  if (isNoRecord(query.error) && input.from) {
    return (
      <EmptyState icon={CalendarOff} title="No record" action={sinceSetUp}>
        {query.error?.message}
      </EmptyState>
    );
  }
  return (
    <QueryState query={query}>
      {(difference) => (
        <Section
          title="What changed"
          description={
            <>
              From <End moment={difference.from} /> to <End moment={difference.to} />
            </>
          }
          actions={<CsvLink name="difference" input={input} />}
        >
          <div className="flex flex-col gap-3">
            <Qualifiers query={query} />
            <ImpactCounts survey={difference} tense="past" />
            <Warnings
              warnings={difference.broken.map((name) => ({ message: `${capitalised(name)} stopped working.` }))}
            />
            {difference.partial && <PartialNotice />}
            {difference.total > 0 ? (
              <ImpactRows rows={difference.items} tense="past" />
            ) : (
              !difference.partial && (
                <EmptyState icon={Equal} title="No user or service principal gained or lost access" />
              )
            )}
          </div>
        </Section>
      )}
    </QueryState>
  );
}

function End({ moment }: { moment: Moment }): ReactNode {
  return (
    <>
      <Time at={moment.at} /> (revision {moment.revision})
    </>
  );
}
