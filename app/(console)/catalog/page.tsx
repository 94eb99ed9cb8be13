import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CatalogHome } from '@/components/catalog/catalog-home';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Catalog' };

export default async function CatalogPage(): Promise<ReactNode> {
  await requireCaller();
  return <CatalogHome />;
}
