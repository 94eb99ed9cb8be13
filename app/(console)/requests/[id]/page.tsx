import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RequestScreen } from '@/components/requests/request-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Access request' };

export default async function RequestPage(): Promise<ReactNode> {
  await requireCaller();
  return <RequestScreen />;
}
