import type { ReactNode } from 'react';
import { Audit } from '@/components/audit/audit';
import { NotificationSettings } from '@/components/notifications/notification-settings';
import { Connection } from '@/components/sync/connection';
import { Page, PageHeader } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { Password } from './password';
import { Tokens } from './tokens';
import { Workspaces } from './workspaces';

export function SettingsScreen({ passwords }: { passwords: boolean }): ReactNode {
  return (
    <Page>
      <PageHeader title="Settings" description="Your tokens and sign-in, and how this installation is set up." />
      <Tabs
        label="Settings"
        tabs={[
          { id: 'tokens', label: 'API tokens', content: <Tokens /> },
          ...(passwords ? [{ id: 'password', label: 'Password', content: <Password /> }] : []),
          { id: 'workspaces', label: 'Workspaces', content: <Workspaces /> },
          { id: 'connection', label: 'Connection', content: <Connection /> },
          { id: 'notifications', label: 'Notifications', content: <NotificationSettings /> },
          { id: 'audit', label: 'Audit', content: <Audit /> },
        ]}
      />
    </Page>
  );
}
