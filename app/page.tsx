import { redirect } from 'next/navigation';
import { requireCaller } from '@/lib/http/pages';

export default async function FrontPage(): Promise<never> {
  await requireCaller();
  redirect('/catalog');
}
