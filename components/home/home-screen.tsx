'use client';

import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type QueryResult, useConsoleQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { DecisionDialogs } from '@/components/requests/decision-dialog';
import { useInboxCount } from '@/components/requests/use-inbox-count';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Failed, Loading, QueryState } from '@/components/ui/query-state';
import type { Home } from '@/lib/home/home';
import { ConnectionPanel, needsUpkeep } from './connection-panel';
import { EndingPanel, ServicesEndingPanel } from './ending-panel';
import { FindingsPanel } from './findings-panel';
import { FirstStepsPanel } from './first-steps-panel';
import { RequestsPanel } from './requests-panel';
import { ReviewsPanel } from './reviews-panel';
import { Shortcuts } from './shortcuts';

const REFRESH = { refetchInterval: 30_000 };
const STEPS_HIDDEN = 'first-steps-hidden';

export function HomeScreen({ isDemo }: { isDemo: boolean }): ReactNode {
  const home = useConsoleQuery('home', {}, REFRESH);
  const inbox = useConsoleQuery('requests', { box: 'inbox', limit: 5 }, REFRESH);
  const own = useConsoleQuery('requestsRecent', {}, REFRESH);
  useInboxCount(inbox.data?.total);
  const quick = [home, inbox, own];
  const error = quick.find((query) => query.error)?.error;
  return (
    <Page>
      <PageHeader title="Home" description="What needs you, most pressing first." />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_18rem] xl:gap-6">
        <div className="flex min-w-0 flex-col gap-4">
          {error ? (
            <Failed error={error} onRetry={() => quick.map((query) => query.refetch())} />
          ) : home.data && inbox.data && own.data ? (
            <Needs home={home.data} inbox={inbox.data} own={own.data} isDemo={isDemo} />
          ) : (
            <Loading />
          )}
        </div>
        <Shortcuts />
      </div>
      <DecisionDialogs />
    </Page>
  );
}

interface NeedsProps {
  home: Home;
  inbox: QueryResult<'requests'>;
  own: QueryResult<'requestsRecent'>;
  isDemo: boolean;
}

/** The most pressing first. A panel with nothing in it is left out. */
function Needs({ home, inbox, own, isDemo }: NeedsProps): ReactNode {
  const { audits, mayReview } = useSession();
  const reviews = useConsoleQuery('reviewsDue', {}, { enabled: mayReview, isSlow: true });
  // Finding them reads the whole metastore, so nothing else waits for this.
  const findings = useConsoleQuery('findingCounts', {}, { enabled: audits, isSlow: true });
  const [hidesSteps, setHidesSteps] = useState(() => isDemo || localStorage.getItem(STEPS_HIDDEN) !== null);
  const hideSteps = (): void => {
    localStorage.setItem(STEPS_HIDDEN, 'yes');
    setHidesSteps(true);
  };
  const panels = [
    needsUpkeep(home) && <ConnectionPanel key="connection" home={home} />,
    inbox.total > 0 && <RequestsPanel key="inbox" box="inbox" requests={inbox} />,
    home.ending.items.length > 0 && <EndingPanel key="ending" {...home.ending} />,
    home.endingForServices.items.length > 0 && <ServicesEndingPanel key="services" {...home.endingForServices} />,
    own.total > 0 && <RequestsPanel key="own" box="mine" requests={own} />,
    home.firstSteps && !hidesSteps && <FirstStepsPanel key="steps" done={home.firstSteps} onHide={hideSteps} />,
  ].filter(Boolean);
  const hasNoFindings = !audits || (findings.isSuccess && findings.data.total === 0);
  const otherwise = panels.length === 0 && hasNoFindings ? <AllClear /> : <></>;
  return (
    <>
      {panels}
      {mayReview ? (
        <QueryState query={reviews} empty={otherwise}>
          {(due) => <ReviewsPanel {...due} />}
        </QueryState>
      ) : (
        otherwise
      )}
      {audits && <FindingsPanel query={findings} />}
    </>
  );
}

function AllClear(): ReactNode {
  const { asksAboutOthers } = useSession();
  return (
    <EmptyState icon={CircleCheck} title="Nothing needs you">
      {asksAboutOthers
        ? 'Requests to decide, reviews that are due and your own access that is about to end will show here.'
        : 'Your requests, and access that is about to end, will show here.'}
    </EmptyState>
  );
}
