import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { PrincipalScreen } from '@/components/principals/principal-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Principal' };

export default async function PrincipalPage(): Promise<ReactNode> {
  await requireCaller();
  return <PrincipalScreen />;
}
