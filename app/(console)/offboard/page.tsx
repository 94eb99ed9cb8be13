import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { OffboardingScreen } from '@/components/offboarding/offboarding-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Offboarding' };

export default async function OffboardingPage(): Promise<ReactNode> {
  await requireCaller();
  return <OffboardingScreen />;
}
