import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AskScreen } from '@/components/requests/ask-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Request access' };

export default async function AskPage(): Promise<ReactNode> {
  await requireCaller();
  return <AskScreen />;
}
