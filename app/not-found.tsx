import type { ReactNode } from 'react';
import { Outside } from '@/components/frame/outside';
import { ButtonLink } from '@/components/ui/button';

export default function NotFound(): ReactNode {
  return (
    <Outside title="There is no such page" description="Check the address, or start again from the home page.">
      <ButtonLink href="/" variant="primary">
        Go to the home page
      </ButtonLink>
    </Outside>
  );
}
