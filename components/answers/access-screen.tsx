'use client';

import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { ChangesTab } from './changes-tab';
import { CheckTab } from './check-tab';
import { CompareTab } from './compare-tab';
import { ReachTab } from './reach-tab';
import { WhoCanTab } from './who-can-tab';

export function AccessScreen(): ReactNode {
  const { asksAboutOthers } = useSession();
  const aboutOthers = (content: ReactNode): ReactNode =>
    asksAboutOthers ? (
      content
    ) : (
      <EmptyState icon={Lock} title="You can ask only about your own access">
        Asking about others takes owning or managing an object, or READ METADATA on it.
      </EmptyState>
    );
  const check = { id: 'check', label: 'Check', content: <CheckTab /> };
  const reach = { id: 'reach', label: asksAboutOthers ? 'Reach' : 'My access', content: <ReachTab /> };
  return (
    <Page>
      <PageHeader
        title="Access"
        description="What someone can really do, once groups, inheritance, ownership and bindings are counted."
      />
      <Tabs
        label="Questions"
        tabs={[
          ...(asksAboutOthers ? [check, reach] : [reach, check]),
          { id: 'who-can', label: 'Who can', content: aboutOthers(<WhoCanTab />) },
          { id: 'compare', label: 'Compare', content: aboutOthers(<CompareTab />) },
          { id: 'changes', label: 'Changes', content: aboutOthers(<ChangesTab />) },
        ]}
      />
    </Page>
  );
}
