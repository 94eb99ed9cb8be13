'use client';

import type { ReactNode } from 'react';
import { Outside } from '@/components/frame/outside';
import { Button } from '@/components/ui/button';

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const reference = error.digest ? ` The server's log has the cause, under ${error.digest}.` : '';
  return (
    <Outside title="This page could not be shown" description={`Something went wrong in Grantline.${reference}`}>
      <Button variant="primary" onClick={() => window.location.reload()}>
        Try again
      </Button>
    </Outside>
  );
}
