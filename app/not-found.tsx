import type { ReactNode } from 'react';
import { Outside } from '@/components/frame/outside';
import { ButtonLink } from '@/components/ui/button';

export default function NotFound(): ReactNode {
  return (
    <Outside title="There is no such page" description="Check the address, or start again from the catalog.">
      <ButtonLink href="/catalog" variant="primary">
        Open the catalog
      </ButtonLink>
    </Outside>
  );
}
