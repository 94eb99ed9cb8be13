import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ActivityScreen } from '@/components/activity/activity-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Activity' };

export default async function ActivityPage(): Promise<ReactNode> {
  await requireCaller();
  return <ActivityScreen />;
}
