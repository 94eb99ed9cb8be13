import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SettingsScreen } from '@/components/settings/settings-screen';
import { requireCaller } from '@/lib/http/pages';
import { runtime } from '@/lib/server/runtime';

export const metadata: Metadata = { title: 'Settings' };

export default async function SettingsPage(): Promise<ReactNode> {
  await requireCaller();
  return <SettingsScreen passwords={!runtime().passwordsOff} />;
}
