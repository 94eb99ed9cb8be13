import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ExportQueries } from '@/components/import/export-queries';
import { Importer } from '@/components/import/importer';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { refusalToImport } from '@/lib/evaluator/authority';
import { read } from '@/lib/gate/gate';
import { requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Import' };

export default async function ImportPage(): Promise<ReactNode> {
  const refusal = await read(await requireCaller(), ({ viewer }) => refusalToImport(viewer));
  return (
    <Page narrow>
      <PageHeader
        title="Import"
        description="Bring in grants, group members and SQL scripts. You see what would change before anything is saved."
      />
      {refusal ? <Notice>{refusal} You can get the files ready for them as shown below.</Notice> : <Importer />}
      <ExportQueries />
    </Page>
  );
}
