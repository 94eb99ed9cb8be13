'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { fetchJson } from '@/components/data/http';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import type { OutletsView } from '@/lib/notifications/webhooks';
import { Failures } from './failures';
import { NOTIFICATIONS_URL } from './use-list';
import { Webhooks } from './webhooks';

const OUTLETS_URL = `${NOTIFICATIONS_URL}/outlets`;

export function NotificationSettings(): ReactNode {
  const query = useQuery({
    queryKey: [OUTLETS_URL],
    queryFn: ({ signal }) => fetchJson<OutletsView>(OUTLETS_URL, { signal }),
  });
  return (
    <QueryState query={query}>
      {({ mailFrom, refusal, items, refusalToRegister }) => (
        <div className="flex flex-col gap-6">
          <Section title="Mail">
            {mailFrom ? (
              <Notice tone="ok">Mail is on. Each notification is also mailed, from {mailFrom}.</Notice>
            ) : (
              <Notice>
                Mail is off, so people are told only in the console. To turn it on, whoever runs Grantline sets{' '}
                <code className="font-mono text-xs">GRANTLINE_SMTP_URL</code> and{' '}
                <code className="font-mono text-xs">GRANTLINE_MAIL_FROM</code>.
              </Notice>
            )}
          </Section>
          {refusal ? (
            <Section title="Webhooks">
              <Notice>{refusal}</Notice>
            </Section>
          ) : (
            <>
              <Webhooks webhooks={items} refusalToRegister={refusalToRegister} />
              <Failures />
            </>
          )}
        </div>
      )}
    </QueryState>
  );
}
