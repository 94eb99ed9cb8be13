'use client';

import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { discardFailures, retryFailures } from '@/app/actions/notifications';
import { useAction } from '@/components/data/mutations';
import { useDialog } from '@/components/data/url-state';
import { ActionsHead } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Badge, type Tone } from '@/components/ui/chip';
import { Confirm } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { counted, sentenceCase } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { FailedDelivery } from '@/lib/notifications/failures';
import type { Page } from '@/lib/paging';
import { NOTIFICATIONS_URL, useList } from './use-list';

const REFRESH_MS = 3_000;
const TONES: Record<FailedDelivery['state'], Tone> = { waiting: 'warn', sending: 'neutral', 'given up': 'danger' };

type Which = number | 'all';

export function Failures(): ReactNode {
  const query = useList<Page<FailedDelivery>>(`${NOTIFICATIONS_URL}/failures`, REFRESH_MS);
  const retry = useAction(retryFailures, { success: 'Trying again', toastError: true });
  const discard = useDialog('discard-failures');
  const total = query.data?.total ?? 0;
  const buttons = (id: Which, refusalToRetry: string | null): ReactNode => (
    <div className="flex justify-end gap-2">
      <Button size="sm" refusal={refusalToRetry} onClick={() => retry.mutate({ id })}>
        {id === 'all' ? 'Retry all' : 'Retry'}
      </Button>
      <Button size="sm" refusal={null} onClick={() => discard.open(String(id))}>
        {id === 'all' ? 'Discard all' : 'Discard'}
      </Button>
    </div>
  );
  const head = (
    <>
      <Th>Message</Th>
      <Th className="w-1/5">To</Th>
      <Th className="w-1/3">Failure</Th>
      <ActionsHead className="w-40" />
    </>
  );
  return (
    <Section
      title="Failed deliveries"
      description="Mail and webhook messages are tried again for about a day, and then given up."
      actions={total > 1 && buttons('all', null)}
    >
      <QueryState query={query} empty={<EmptyState icon={CircleCheck} title="No failed deliveries" />}>
        {({ items }) => (
          <Table fixed wide label="Failed deliveries" head={head}>
            {items.map((failure) => (
              <Row key={failure.id} failure={failure}>
                {buttons(failure.id, failure.state === 'sending' ? 'It is being sent now.' : null)}
              </Row>
            ))}
          </Table>
        )}
      </QueryState>
      {discard.isOpen && (
        <Discard id={discard.subject === 'all' ? 'all' : Number(discard.subject)} onClose={discard.close} />
      )}
    </Section>
  );
}

function Row({ failure, children }: { failure: FailedDelivery; children: ReactNode }): ReactNode {
  const { title, event, createdAt, channel, to, state, error, attempts, retryAt } = failure;
  return (
    <Tr className="align-top wrap-anywhere">
      <Td>
        <p className="line-clamp-3">{title ?? sentenceCase(event.replace('.', ' '))}</p>
        <p className="text-xs text-muted">
          <Time at={createdAt} />
          {title === null && ' · Its text is for those who see every object'}
        </p>
      </Td>
      <Td>
        {to}
        <p className="text-xs text-muted">{sentenceCase(channel)}</p>
      </Td>
      <Td>
        {error}
        <p className="text-xs text-muted">
          <Badge tone={TONES[state]}>{sentenceCase(state)}</Badge> after {counted(attempts, 'try', 'tries')}
          {retryAt !== null && (
            <>
              , until <Time at={retryAt} />
            </>
          )}
        </p>
      </Td>
      <Td>{children}</Td>
    </Tr>
  );
}

function Discard({ id, onClose }: { id: Which; onClose: () => void }): ReactNode {
  const discarding = useAction(discardFailures, { success: 'Discarded', onSuccess: onClose });
  return (
    <Confirm
      title={id === 'all' ? 'Discard every failed message' : 'Discard this message'}
      description="What is discarded is never sent. People keep their notifications in the console."
      size="sm"
      action="Discard"
      busy={discarding.isPending}
      error={discarding.error}
      onClose={onClose}
      onConfirm={() => discarding.mutate({ id })}
    />
  );
}
