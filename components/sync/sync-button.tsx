'use client';

import { RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { requestSync } from '@/app/actions/sync';
import { useAction } from '@/components/data/mutations';
import { useSession, useSignedIn } from '@/components/data/session';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Time } from '@/components/ui/time';
import type { SyncStatus } from '@/lib/connector/status';
import { isSyncing, useSyncStatus } from './use-sync-status';

export function refusalToSync({ settings }: SyncStatus): string | null {
  return settings ? null : 'GRANTLINE_UPSTREAM_URL is not set on this server, so it cannot sync.';
}

export function SyncButton({ status, variant }: { status: SyncStatus; variant?: 'primary' }): ReactNode {
  const start = useAction(requestSync, { toastError: true });
  return (
    <Button
      variant={variant}
      icon={RefreshCw}
      busy={isSyncing(status) || start.isPending}
      refusal={refusalToSync(status)}
      onClick={() => start.mutate({})}
    >
      Sync now
    </Button>
  );
}

/** For the header of a page that only a sync brings up to date. Nothing for those who may not start one. */
export function SyncControls(): ReactNode {
  const { accountAdmin } = useSignedIn();
  return useSession().upstream && accountAdmin && <Controls />;
}

function Controls(): ReactNode {
  const { data: status } = useSyncStatus();
  if (!status) return null;
  return (
    <>
      {status.last && status.last.status !== 'ok' && (
        <Link href="/settings?tab=connection" className="flex items-center gap-1 py-1 text-xs text-warn underline">
          <TriangleAlert aria-hidden className="size-3" />
          {status.last.status === 'partial' ? 'The last sync was partial' : 'The last sync did not succeed'}
        </Link>
      )}
      {status.syncedAt && (
        <Link href="/settings?tab=connection" className="py-1 text-xs text-muted hover:underline max-sm:hidden">
          As of <Time at={status.syncedAt} />
        </Link>
      )}
      <SyncButton status={status} />
    </>
  );
}
