'use client';

import { Eye } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { reachHref } from '@/components/answers/hrefs';
import { withParams } from '@/components/data/hrefs';
import { useChangeLens } from '@/components/data/lens';
import { useSignedIn } from '@/components/data/session';
import { type PickedPrincipal, PrincipalPicker } from '@/components/search/pickers';
import { ButtonLink } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';

function hasView({ kind, active }: PickedPrincipal): boolean {
  return kind !== 'GROUP' && active !== false;
}

export function ViewAsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { viewAs } = useChangeLens();
  const [picked, setPicked] = useState<PickedPrincipal[]>([]);
  const [other] = picked;
  return (
    <Dialog
      size="sm"
      title="View as someone else"
      description="You see only what they see, and can change nothing."
      onClose={onClose}
      submit={{
        label: 'View',
        refusal: other && hasView(other) ? null : 'Pick an active user or service principal.',
        onSubmit() {
          viewAs(other?.name ?? null);
          onClose();
        },
      }}
    >
      <PrincipalPicker
        single
        label="User or service principal"
        placeholder="Search by name"
        value={picked}
        onChange={setPicked}
      />
    </Dialog>
  );
}

/** For a principal's page: what it reaches, and for the metastore admin the console through its eyes. */
export function AccessLinks({ principal }: { principal: PickedPrincipal }): ReactNode {
  const { name, metastoreAdmin } = useSignedIn();
  return (
    <>
      <ButtonLink href={reachHref(principal.name)}>See reach</ButtonLink>
      {metastoreAdmin && hasView(principal) && principal.name !== name && (
        <ButtonLink icon={Eye} href={withParams('/catalog', { as: principal.name })}>
          View as
        </ButtonLink>
      )}
    </>
  );
}
