import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ReviewScreen } from '@/components/reviews/review-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Review' };

export default async function ReviewPage(): Promise<ReactNode> {
  await requireCaller();
  return <ReviewScreen />;
}
