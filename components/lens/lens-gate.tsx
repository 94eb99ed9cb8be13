'use client';

import { CalendarClock, Eye } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { isPast, ReadOnlyContext, readOnlyReason, useChangeLens, useLens } from '@/components/data/lens';
import { useConsoleQuery } from '@/components/data/queries';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';

/** Any other page knows only the present, so a new one cannot pass for the past by oversight. */
const TIMED_PAGES = ['catalog', 'access', 'activity'];
/** These read through actions, which always run as whoever is signed in. */
const OWN_PAGES = ['sql', 'import', 'settings'];

/** Shows a page only if it can be true to the banner above it, and then makes it read-only. */
export function LensGate({ children }: { children: ReactNode }): ReactNode {
  const lens = useLens();
  const { lookAt, viewAs } = useChangeLens();
  const [, page = '', id] = usePathname().split('/');
  const viewed = useConsoleQuery('session', {}, { enabled: Boolean(lens.as) });

  // The log leads to the request behind a grant, which is a record with dates of its own.
  const isPastRequest = isPast(lens) && page === 'requests' && id !== undefined;

  if (isPast(lens) && !TIMED_PAGES.includes(page) && !isPastRequest) {
    return (
      <Page>
        <h1 className="sr-only">Only the present</h1>
        <EmptyState
          icon={CalendarClock}
          title="This page shows only the present"
          action={
            <>
              <Button onClick={() => lookAt({})}>Show it as it is now</Button>
              <ButtonLink variant="primary" href="/catalog">
                Open the catalog as it was
              </ButtonLink>
            </>
          }
        >
          Catalog, Access and Activity can show another time.
        </EmptyState>
      </Page>
    );
  }
  if (lens.as && OWN_PAGES.includes(page)) {
    return (
      <Page>
        <h1 className="sr-only">Only as yourself</h1>
        <EmptyState
          icon={Eye}
          title="This page works only as yourself"
          action={<Button onClick={() => viewAs(null)}>Open it as myself</Button>}
        />
      </Page>
    );
  }
  if (lens.as && !viewed.data) {
    return (
      <Page>
        <QueryState query={viewed}>{() => null}</QueryState>
      </Page>
    );
  }
  // The key starts the page afresh, so that nothing from another view lingers while this one loads.
  return (
    <ReadOnlyContext key={JSON.stringify([lens.as, lens.at, lens.revision])} value={readOnlyReason(lens)}>
      {isPastRequest && (
        <Notice className="rounded-none px-6">This request is shown as it stands now, with all that came later.</Notice>
      )}
      {children}
    </ReadOnlyContext>
  );
}
