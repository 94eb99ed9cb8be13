'use client';

import type { ReactNode } from 'react';
import { Outside } from '@/components/frame/outside';
import { Button } from '@/components/ui/button';

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const reference = error.digest ? ` The server's log has the cause, under ${error.digest}.` : '';
  const description =
    error.digest === 'UNAVAILABLE'
      ? 'Grantline cannot reach its database. Try again shortly.'
      : `Something went wrong in Grantline.${reference}`;
  return (
    <Outside title="This page could not be shown" description={description}>
      <Button variant="primary" onClick={() => window.location.reload()}>
        Try again
      </Button>
    </Outside>
  );
}
