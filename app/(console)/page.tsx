import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { HomeScreen } from '@/components/home/home-screen';
import { requireCaller } from '@/lib/http/pages';
import { runtime } from '@/lib/server/runtime';

export const metadata: Metadata = { title: 'Home' };

export default async function HomePage(): Promise<ReactNode> {
  await requireCaller();
  return <HomeScreen isDemo={runtime().demo !== null} />;
}
