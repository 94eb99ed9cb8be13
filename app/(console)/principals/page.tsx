import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Directory } from '@/components/principals/directory';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Principals' };

export default async function PrincipalsPage(): Promise<ReactNode> {
  await requireCaller();
  return <Directory />;
}
