import type { ReactNode } from 'react';
import { Chip } from '@/components/ui/chip';
import { ObjectName } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import type { Routing } from '@/lib/requests/view';

const OR = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** The grants that an approval makes. */
export function GrantsToMake({ grants }: Pick<Routing, 'grants'>): ReactNode {
  return (
    <ul aria-label="Grants to make" className="flex flex-col gap-1">
      {grants.map(({ privilege, object }) => (
        <li key={`${privilege} ${object.name}`} className="flex items-center gap-1.5">
          <Chip mono className="shrink-0">
            {privilege}
          </Chip>
          <span className="text-muted">on</span>
          <ObjectName object={object} />
        </li>
      ))}
    </ul>
  );
}

export function Approvers({ approvers }: Pick<Routing, 'approvers'>): ReactNode {
  if (approvers.length === 0) return <Notice tone="warn">Nobody else may make all of these grants at present.</Notice>;
  return <p className="wrap-anywhere text-muted">Can be approved by {OR.format(approvers)}.</p>;
}
