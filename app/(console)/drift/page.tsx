import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DriftScreen } from '@/components/drift/drift-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Drift' };

export default async function DriftPage(): Promise<ReactNode> {
  await requireCaller();
  return <DriftScreen />;
}
