import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ObjectPage } from '@/components/catalog/object-page';
import { objectAt } from '@/components/data/hrefs';
import type { ObjectRef } from '@/lib/evaluator/names';
import { requireCaller } from '@/lib/http/pages';

interface Props {
  params: Promise<{ path: string[] }>;
}

/** Next hands the segments over still encoded. */
async function named({ params }: Props): Promise<ObjectRef | undefined> {
  return objectAt(`/catalog/${(await params).path.join('/')}`);
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: (await named(props))?.name || 'Metastore' };
}

export default async function CatalogObjectPage(props: Props): Promise<ReactNode> {
  await requireCaller();
  if (!(await named(props))) notFound();
  return <ObjectPage />;
}
