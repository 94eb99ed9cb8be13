import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ObjectPage } from '@/components/catalog/object-page';
import { requireCaller } from '@/lib/http/pages';

interface Props {
  /** A kind, and a name unless it is the metastore. */
  params: Promise<{ path: string[] }>;
}

/** Next decodes the segments here, and not for the page, which therefore reads the object from the URL itself. */
export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).path[1] ?? 'Metastore' };
}

export default async function CatalogObjectPage({ params }: Props): Promise<ReactNode> {
  await requireCaller();
  if ((await params).path.length > 2) notFound();
  return <ObjectPage />;
}
