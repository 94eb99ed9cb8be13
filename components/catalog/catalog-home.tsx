'use client';

import { Book, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { objectHref, plainRef } from '@/components/data/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { useConsoleQuery, usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { ExportButton } from '@/components/export/export-dialog';
import { CreateMenu } from '@/components/objects/create-menu';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { Link } from '@/components/ui/link';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import type { TreeNode } from '@/lib/catalog/tree';
import type { RelatedObject } from '@/lib/overview/related';
import { BrowseOnlyLock } from './browse-only';
import { METASTORE } from './tree-rows';

export function CatalogHome(): ReactNode {
  const { mayImport } = useSession();
  const inPast = isPast(useLens());
  const catalogs = usePagedQuery('children', { section: 'catalogs' });
  // The tree knows neither comments nor owners, and only today's comments are kept.
  const limit = catalogs.data?.items.length ?? 0;
  const { data: described } = useConsoleQuery(
    'related',
    { ...plainRef(METASTORE), relation: 'catalogs', limit },
    { enabled: !inPast && limit > 0, keepPrevious: true },
  );
  const abouts = new Map(described?.items.map(({ name, about }) => [name, about]));
  return (
    <Page>
      <PageHeader
        title="Catalog"
        description="See who can use something, or ask for access."
        actions={
          !inPast && (
            <>
              <ExportButton of={plainRef(METASTORE)} />
              <CreateMenu object={METASTORE} />
            </>
          )
        }
      />
      <QueryState
        query={catalogs}
        empty={
          <EmptyState icon={Book} title="There is no catalog that you can see">
            The owner of a catalog can let you browse it.
          </EmptyState>
        }
      >
        {({ items, total }) => (
          <>
            <ul aria-label="Catalogs" className="grid grid-cols-[repeat(auto-fill,minmax(17rem,1fr))] gap-3">
              {items.map((catalog) => (
                <CatalogCard key={catalog.name} catalog={catalog} about={abouts.get(catalog.name)} />
              ))}
            </ul>
            {mayImport && !inPast && total === 1 && (
              <EmptyState
                icon={Upload}
                title="Bring in your own grants"
                action={<ButtonLink href="/import">Import my grants</ButtonLink>}
              >
                Upload SHOW GRANTS output and a list of group members. You see a preview before anything is saved.
              </EmptyState>
            )}
          </>
        )}
      </QueryState>
    </Page>
  );
}

function CatalogCard({ catalog, about }: { catalog: TreeNode; about?: RelatedObject['about'] }): ReactNode {
  const { name, kind, subtype, browseOnly } = catalog;
  return (
    <li>
      <Link href={objectHref(catalog)} className="flex h-full flex-col gap-1 rounded-lg border p-3 hover:bg-canvas">
        <span className="flex items-center gap-2">
          <KindIcon kind={kind} />
          <span className="flex-1 truncate font-medium">{name}</span>
          {subtype && subtype !== 'STANDARD' && <span className="text-xs text-muted">{sentenceCase(subtype)}</span>}
          {browseOnly && <BrowseOnlyLock />}
        </span>
        {about?.comment && <span className="line-clamp-2 wrap-anywhere text-muted">{about.comment}</span>}
        {about && (
          <span className="mt-auto truncate pt-1 text-xs text-faint">
            {about.owner ? `Owned by ${about.owner.name}` : 'Owner unknown'}
          </span>
        )}
      </Link>
    </li>
  );
}
