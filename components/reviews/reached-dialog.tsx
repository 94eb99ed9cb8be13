'use client';

import type { ReactNode } from 'react';
import { usePagedQuery } from '@/components/data/queries';
import { PrincipalLink } from '@/components/principals/principal-link';
import { Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { QueryState } from '@/components/ui/query-state';

export function ReachedDialog({
  id,
  grantId,
  onClose,
}: {
  id: string;
  grantId: string;
  onClose: () => void;
}): ReactNode {
  const query = usePagedQuery('reviewReached', { id, grantId });
  return (
    <Dialog
      size="sm"
      title="Whom this grant reaches"
      description="The active users and service principals who hold it now, through groups at any depth."
      onClose={onClose}
    >
      <QueryState query={query} empty={<EmptyState title="Nobody who is known" />}>
        {({ items }) => (
          <ul aria-label="People reached">
            {items.map((person) => (
              <li key={person.name}>
                <PrincipalLink principal={person} />
              </li>
            ))}
          </ul>
        )}
      </QueryState>
    </Dialog>
  );
}
