import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FindingsScreen } from '@/components/findings/findings-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Findings' };

export default async function FindingsPage(): Promise<ReactNode> {
  await requireCaller();
  return <FindingsScreen />;
}
