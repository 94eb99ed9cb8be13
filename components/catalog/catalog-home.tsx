'use client';

import { Book, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { objectHref, plainRef } from '@/components/data/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { usePagedQuery } from '@/components/data/queries';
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
import { BrowseOnlyLock } from './browse-only';
import { METASTORE } from './tree-rows';

export function CatalogHome(): ReactNode {
  const { mayImport } = useSession();
  const inPast = isPast(useLens());
  const catalogs = usePagedQuery('children', { section: 'catalogs' });
  return (
    <Page>
      <PageHeader
        title="Catalog"
        description="Open anything to see who can use it and why, or to ask for access."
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
            <ul aria-label="Catalogs" className="grid grid-cols-[repeat(auto-fill,minmax(15rem,1fr))] gap-2">
              {items.map((catalog) => (
                <CatalogCard key={catalog.name} catalog={catalog} />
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

function CatalogCard({ catalog }: { catalog: TreeNode }): ReactNode {
  const { name, kind, subtype, browseOnly } = catalog;
  return (
    <li>
      <Link href={objectHref(catalog)} className="flex items-center gap-2.5 rounded-lg border p-3 hover:bg-canvas">
        <KindIcon kind={kind} />
        <span className="flex-1 truncate font-medium">{name}</span>
        {subtype && subtype !== 'STANDARD' && <span className="text-xs text-muted">{sentenceCase(subtype)}</span>}
        {browseOnly && <BrowseOnlyLock />}
      </Link>
    </li>
  );
}
