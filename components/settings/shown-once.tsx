'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { SqlSnippet } from '@/components/ui/sql-snippet';
import { Time } from '@/components/ui/time';

interface ShownOnceProps {
  title: string;
  /** What the secret is, such as "token". */
  label: string;
  secret: string;
  expiresAt?: number;
  onClose: () => void;
  /** What to do with it. */
  children: ReactNode;
}

/** A secret that cannot be asked for later. */
export function ShownOnce({ title, label, secret, expiresAt, onClose, children }: ShownOnceProps): ReactNode {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={title} description={children} footer={done} onClose={onClose}>
      <SqlSnippet sql={secret} label={label} />
      <p className="text-muted">
        Copy it now: it is not shown again.
        {expiresAt !== undefined && (
          <>
            {' '}
            It expires on <Time at={expiresAt} />.
          </>
        )}
      </p>
    </Dialog>
  );
}
