import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/chip';
import type { PrincipalSummary } from '@/lib/principals/summary';

/** What sets a principal apart from an ordinary one. */
export function Standing({ principal }: { principal: PrincipalSummary }): ReactNode {
  const { active, accountAdmin, localOnly, membersUnknown, holdsEveryone, workspace } = principal;
  return (
    <span className="inline-flex max-w-full flex-wrap items-center gap-1 align-middle">
      {!active && <Badge tone="muted">Deactivated</Badge>}
      {accountAdmin && <Badge tone="accent">Account admin</Badge>}
      {localOnly && <Badge tone="muted">Not active upstream</Badge>}
      {holdsEveryone && <Badge>Everyone</Badge>}
      {workspace && <Badge title={`Counts only in workspace ${workspace}`}>Workspace group</Badge>}
      {membersUnknown && (
        <Badge tone="warn">
          <TriangleAlert aria-hidden className="size-3" />
          Members never imported
        </Badge>
      )}
    </span>
  );
}
