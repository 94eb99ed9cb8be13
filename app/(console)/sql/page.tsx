import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SqlScreen } from '@/components/sql/sql-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'SQL' };

export default async function SqlPage(): Promise<ReactNode> {
  await requireCaller();
  return <SqlScreen />;
}
