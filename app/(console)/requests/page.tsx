import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RequestsScreen } from '@/components/requests/requests-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Requests' };

export default async function RequestsPage(): Promise<ReactNode> {
  await requireCaller();
  return <RequestsScreen />;
}
