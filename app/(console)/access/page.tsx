import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AccessScreen } from '@/components/answers/access-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Access' };

export default async function AccessPage(): Promise<ReactNode> {
  await requireCaller();
  return <AccessScreen />;
}
