import { CircleAlert, GitCompareArrows, Hourglass, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/chip';
import { counted } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import type { Home } from '@/lib/home/home';
import { Panel, Row, Rows } from './panel';

export function needsUpkeep({ failingSync, changes, drift }: Home): boolean {
  return failingSync !== null || changes.failed + changes.waiting + drift > 0;
}

function Mark({
  tone,
  icon: Icon,
  children,
}: {
  tone: 'danger' | 'warn';
  icon: typeof CircleAlert;
  children: string;
}): ReactNode {
  return (
    <Badge tone={tone}>
      <Icon aria-hidden className="size-3" />
      {children}
    </Badge>
  );
}

export function ConnectionPanel({ home: { failingSync, changes, drift } }: { home: Home }): ReactNode {
  const failed = (
    <Mark tone="danger" icon={CircleAlert}>
      Failed
    </Mark>
  );
  const isPartial = failingSync?.status === 'partial';
  return (
    <Panel title="Connected metastore">
      <Rows>
        {failingSync && (
          <Row
            href="/settings?tab=connection"
            title={isPartial ? 'The last sync could not read everything' : 'The last sync did not succeed'}
            end={
              isPartial ? (
                <Mark tone="warn" icon={TriangleAlert}>
                  Partial
                </Mark>
              ) : (
                failed
              )
            }
          >
            <p className="line-clamp-3">
              <Time at={failingSync.finishedAt} />
              {failingSync.error && ` · ${failingSync.error}`}
            </p>
          </Row>
        )}
        {changes.failed > 0 && (
          <Row href="/outbox?tab=failed" title={`${counted(changes.failed, 'change')} did not reach it`} end={failed}>
            Decided here, and not in force. Retry or cancel in the outbox.
          </Row>
        )}
        {changes.waiting > 0 && (
          <Row
            href="/outbox"
            title={`${counted(changes.waiting, 'change is', 'changes are')} waiting for it`}
            end={
              <Mark tone="warn" icon={Hourglass}>
                Waiting
              </Mark>
            }
          >
            Decided here, and not in force until the metastore has it.
          </Row>
        )}
        {drift > 0 && (
          <Row
            href="/drift"
            title={`${counted(drift, 'change was', 'changes were')} made outside Grantline`}
            end={
              <Mark tone="warn" icon={GitCompareArrows}>
                Drift
              </Mark>
            }
          >
            See who gained or lost access, then accept or revert.
          </Row>
        )}
      </Rows>
    </Panel>
  );
}
