import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { OutboxScreen } from '@/components/outbox/outbox-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Outbox' };

export default async function OutboxPage(): Promise<ReactNode> {
  await requireCaller();
  return <OutboxScreen />;
}
