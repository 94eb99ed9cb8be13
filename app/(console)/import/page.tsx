import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ExportQueries } from '@/components/import/export-queries';
import { Importer } from '@/components/import/importer';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { refusalToImport } from '@/lib/evaluator/authority';
import { read } from '@/lib/gate/gate';
import { failPage, requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Import' };

export default async function ImportPage(): Promise<ReactNode> {
  const { refusal, isConnected } = await read(await requireCaller(), ({ viewer, state }) => ({
    refusal: refusalToImport(viewer),
    isConnected: state.upstream !== null,
  })).catch(failPage);
  return (
    <Page>
      <PageHeader
        title="Import"
        description="Bring in grants, objects and group members from exports, Terraform or SQL. You see what would change before anything is saved."
      />
      {refusal ? (
        <Notice>
          {refusal} {!isConnected && 'You can get the files ready for them as shown below.'}
        </Notice>
      ) : (
        <Importer />
      )}
      {!isConnected && <ExportQueries />}
    </Page>
  );
}
