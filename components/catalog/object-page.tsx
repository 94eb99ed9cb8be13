'use client';

import { KeyRound } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { EffectiveAccessTab } from '@/components/access/effective-access-tab';
import { WhyDialog } from '@/components/access/why-dialog';
import { objectAt } from '@/components/data/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { hasCode } from '@/components/data/query-client';
import { useDialog } from '@/components/data/url-state';
import { useWorkspace } from '@/components/data/workspace';
import { HistoryTab } from '@/components/history/history-tab';
import { canHaveLineage, LineageTab } from '@/components/lineage/lineage-tab';
import { Overview } from '@/components/objects/overview';
import { WorkspacesTab } from '@/components/objects/workspaces-tab';
import { GrantDialog } from '@/components/permissions/grant-dialog';
import { OwnerDialog } from '@/components/permissions/owner-dialog';
import { PermissionsTab } from '@/components/permissions/permissions-tab';
import { RevokeDialog } from '@/components/permissions/revoke-dialog';
import { askHref } from '@/components/requests/hrefs';
import { PolicyTab } from '@/components/requests/policy-tab';
import { RequestDialog } from '@/components/requests/request-dialog';
import { ButtonLink } from '@/components/ui/button';
import { NotFound } from '@/components/ui/not-found';
import { Page } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { type Tab, Tabs } from '@/components/ui/tabs';
import type { ObjectSummary } from '@/lib/catalog/object';
import { isNoRecord } from '@/lib/history/no-record';
import type { ObjectDialogProps } from './object-dialog';
import { ObjectHeader } from './object-header';
import { useCurrentObject } from './use-current-object';

const DIALOGS: Record<string, (props: ObjectDialogProps) => ReactNode> = {
  grant: GrantDialog,
  revoke: RevokeDialog,
  owner: OwnerDialog,
  request: RequestDialog,
  why: WhyDialog,
};

/** The other tabs know only the present. */
const TIMED_TABS = ['permissions', 'access'];

function tabsOf(object: ObjectSummary, inPast: boolean): Tab[] {
  const tabs = [
    { id: 'overview', label: 'Overview', content: <Overview object={object} /> },
    (object.grantable.length > 0 || !object.recognised) && {
      id: 'permissions',
      label: 'Permissions',
      content: <PermissionsTab object={object} />,
    },
    object.askable.length > 0 && {
      id: 'access',
      label: 'Effective access',
      content: <EffectiveAccessTab object={object} />,
    },
    canHaveLineage(object) && { id: 'lineage', label: 'Lineage', content: <LineageTab object={object} /> },
    object.bindable && { id: 'workspaces', label: 'Workspaces', content: <WorkspacesTab object={object} /> },
    object.askable.length > 0 && { id: 'policy', label: 'Request policy', content: <PolicyTab object={object} /> },
    { id: 'history', label: 'History', content: <HistoryTab object={object} /> },
  ];
  return tabs.filter((tab) => tab !== false).filter(({ id }) => !inPast || TIMED_TABS.includes(id));
}

export function ObjectPage(): ReactNode {
  const query = useCurrentObject();
  const inPast = isPast(useLens());
  return (
    <Page>
      {query.error && hasCode(query.error, 'NOT_FOUND') && !isNoRecord(query.error) ? (
        <Missing message={query.error.message} />
      ) : (
        <QueryState query={query}>
          {(object) => (
            <>
              <ObjectHeader object={object} />
              <Tabs label="About this object" tabs={tabsOf(object, inPast)} />
              {Object.keys(DIALOGS).map((name) => (
                <DialogSlot key={name} name={name} object={object} />
              ))}
            </>
          )}
        </QueryState>
      )}
    </Page>
  );
}

function DialogSlot({ name, object }: { name: string; object: ObjectSummary }): ReactNode {
  const { isOpen, subject, close } = useDialog(name);
  const Content = DIALOGS[name];
  return isOpen && Content && <Content object={object} subject={subject} onClose={close} />;
}

function Missing({ message }: { message: string }): ReactNode {
  const workspace = useWorkspace();
  const actions = (
    <>
      <ButtonLink href="/catalog">Back to the catalog</ButtonLink>
      <ButtonLink variant="primary" icon={KeyRound} href={askHref(objectAt(usePathname()) ?? {})}>
        Request access
      </ButtonLink>
    </>
  );
  return (
    <NotFound title={message} action={actions}>
      It may have been renamed or dropped, or you may not be allowed to see it
      {workspace && ` from workspace ${workspace}`}.
    </NotFound>
  );
}
