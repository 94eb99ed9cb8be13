'use client';

import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { toast } from '@/components/ui/toast';
import { withParams } from './hrefs';
import { fetchReply } from './http';
import { useLens } from './lens';
import { type QueryInput, type QueryName, queryUrl } from './queries';

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Downloads every page of a question's answer. It is fetched first, so that a failure is shown and never saved. */
export function CsvLink<Name extends QueryName>({ name, input }: { name: Name; input: QueryInput<Name> }): ReactNode {
  const lens = useLens();
  const download = useMutation({
    async mutationFn() {
      const url = withParams(queryUrl(name, input, lens), { format: 'csv' });
      saveFile(`${name}.csv`, await fetchReply(url, (response) => response.blob()));
    },
    onError: (error) => toast.error(error.message),
  });
  return (
    <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
      Export CSV
    </Button>
  );
}
