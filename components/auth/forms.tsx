'use client';

import type { ReactNode } from 'react';
import { acceptInvitation, setUp, signIn } from '@/app/actions/auth';
import { useSessionAction } from '@/components/data/mutations';
import { CredentialsForm } from './credentials-form';

export function SignInForm({ next }: { next: string }): ReactNode {
  const attempt = useSessionAction(signIn, next);
  return <CredentialsForm submitLabel="Sign in" onSubmit={attempt.mutate} progress={attempt} />;
}

export function SetUpForm({ token }: { token: string }): ReactNode {
  const attempt = useSessionAction(setUp, '/setup');
  return (
    <CredentialsForm
      isNew
      submitLabel="Create the admin"
      onSubmit={(credentials) => attempt.mutate({ token, ...credentials })}
      progress={attempt}
    />
  );
}

export function InvitationForm({ token, email }: { token: string; email: string }): ReactNode {
  const attempt = useSessionAction(acceptInvitation, '/');
  return (
    <CredentialsForm
      isNew
      fixedEmail={email}
      submitLabel="Set password and sign in"
      onSubmit={({ password }) => attempt.mutate({ token, password })}
      progress={attempt}
    />
  );
}
