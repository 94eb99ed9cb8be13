import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ReviewsScreen } from '@/components/reviews/reviews-screen';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Reviews' };

export default async function ReviewsPage(): Promise<ReactNode> {
  await requireCaller();
  return <ReviewsScreen />;
}
