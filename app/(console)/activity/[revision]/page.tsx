import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { EntryScreen } from '@/components/activity/entry-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Revision' };

export default async function EntryPage(): Promise<ReactNode> {
  await requireCaller();
  return <EntryScreen />;
}
