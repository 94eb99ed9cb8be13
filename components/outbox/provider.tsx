'use client';

import { useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import { PREVIEW_KEY } from '@/components/data/mutations';
import { type Followed, OutboxContext } from '@/components/data/outbox-context';
import { consoleQuery } from '@/components/data/queries';
import { useNavigate } from '@/components/data/workspace';
import { Button, ButtonLink } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { toast } from '@/components/ui/toast';
import { HandOverSql } from './hand-over';
import { outboxHref } from './hrefs';

const POLL_MS = 1500;

interface FollowProps {
  change: Followed;
  onEnd: (id: string) => void;
}

/** Says what became of each write that waits for upstream, on whichever page it was made. */
export function OutboxProvider({ writing, children }: { writing: boolean; children: ReactNode }): ReactNode {
  const [changes, setChanges] = useState<Followed[]>([]);
  const setting = useMemo(
    () => ({ writing, follow: (change: Followed) => setChanges((others) => [...others, change]) }),
    [writing],
  );
  const end = useCallback((id: string) => setChanges((all) => all.filter((change) => change.id !== id)), []);
  const Follow = writing ? Sending : HandOverDialog;
  return (
    <OutboxContext value={setting}>
      {children}
      {changes.map((change) => (
        <Follow key={change.id} change={change} onEnd={end} />
      ))}
    </OutboxContext>
  );
}

function HandOverDialog({ change: { id, sql }, onEnd }: FollowProps): ReactNode {
  const close = (): void => onEnd(id);
  return (
    <Dialog
      title="Waiting for the metastore"
      description="This is not in force yet, since Grantline only reads the connected metastore."
      onClose={close}
      footer={
        <>
          <ButtonLink href={outboxHref(id)} onClick={close}>
            Open in the outbox
          </ButtonLink>
          <Button variant="primary" onClick={close}>
            Done
          </Button>
        </>
      }
    >
      <HandOverSql sql={sql} />
    </Dialog>
  );
}

/** A toast that lasts until the change has landed or met trouble. */
function Sending({ change: { id, success = 'The metastore has it' }, onEnd }: FollowProps): ReactNode {
  const client = useQueryClient();
  const navigate = useNavigate();
  const { data, error } = useQuery({
    ...consoleQuery('outbox', { change: id, status: 'all', limit: 500 }, {}),
    refetchInterval: POLL_MS,
  });
  const trouble = error
    ? 'It is in the outbox, which could not be read just now.'
    : data?.items.some(({ note }) => note) && 'It has not reached the metastore';
  const isDone = data?.items.every(({ status }) => status === 'done') ?? false;
  const isWhole = data?.next === null;
  useEffect(() => void toast.loading('Sending to the metastore. It is not in force yet.', { id }), [id]);
  useEffect(() => {
    if (!trouble && !isDone) return;
    const action = { label: 'View', onClick: () => navigate(outboxHref(id)) };
    if (trouble) toast.error(trouble, { id, action });
    else if (isWhole) toast.success(success, { id });
    else toast.info('It has been sent. The outbox shows how each part fared.', { id, action });
    onEnd(id);
    void client.invalidateQueries({ predicate: ({ queryKey: [first] }) => first !== PREVIEW_KEY });
  }, [client, id, isDone, isWhole, navigate, onEnd, success, trouble]);
  return null;
}
