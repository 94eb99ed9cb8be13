'use client';

import type { ReactNode } from 'react';
import { invite } from '@/app/actions/auth';
import { useAction } from '@/components/data/mutations';
import { ShownOnce } from '@/components/settings/shown-once';
import { Dialog } from '@/components/ui/dialog';

interface InviteDialogProps {
  email: string;
  refusal: string | null;
  onClose: () => void;
}

export function InviteDialog({ email, refusal, onClose }: InviteDialogProps): ReactNode {
  const { data, error, isPending, mutate } = useAction(invite);
  const title = `Invite ${email}`;
  if (data) {
    return (
      <ShownOnce title={title} label="invitation link" secret={data.url} expiresAt={data.expiresAt} onClose={onClose}>
        Send this link to them alone: whoever opens it first sets the password.
      </ShownOnce>
    );
  }
  return (
    <Dialog
      title={title}
      description="You get a one-time link to send them. With it they choose a password and sign in."
      error={error}
      submit={{ label: 'Create link', onSubmit: () => mutate({ email }), busy: isPending, refusal }}
      onClose={onClose}
    />
  );
}
