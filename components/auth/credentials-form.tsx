'use client';

import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox, Field, Input } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/notice';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/auth/inputs';

interface CredentialsFormProps {
  /** Shown, and not asked for. */
  fixedEmail?: string;
  /** The password is being chosen. */
  isNew?: boolean;
  submitLabel: string;
  onSubmit: (credentials: { email: string; password: string }) => void;
  progress: Pick<UseMutationResult, 'status' | 'error'>;
}

export function CredentialsForm({
  fixedEmail,
  isNew,
  submitLabel,
  onSubmit,
  progress,
}: CredentialsFormProps): ReactNode {
  const [email, setEmail] = useState(fixedEmail ?? '');
  const [isShown, setShown] = useState(false);

  // React holds a form action back until the page is live, and then resets the fields to their defaults.
  function submit(form: FormData): void {
    const credentials = { email: form.get('email') as string, password: form.get('password') as string };
    setEmail(credentials.email);
    onSubmit(credentials);
  }

  return (
    <form action={submit} className="flex flex-col gap-4">
      <Field label="E-mail">
        <Input
          name="email"
          inputMode="email"
          autoComplete="username"
          autoCapitalize="none"
          spellCheck={false}
          required
          autoFocus={fixedEmail === undefined}
          readOnly={fixedEmail !== undefined}
          defaultValue={email}
          className="read-only:bg-subtle"
        />
      </Field>
      <Field label="Password" hint={isNew ? `At least ${MIN_PASSWORD_LENGTH} characters.` : undefined}>
        <Input
          name="password"
          type={isShown ? 'text' : 'password'}
          autoFocus={fixedEmail !== undefined}
          autoCapitalize="none"
          spellCheck={false}
          autoComplete={isNew ? 'new-password' : 'current-password'}
          required
          minLength={isNew ? MIN_PASSWORD_LENGTH : undefined}
          maxLength={MAX_PASSWORD_LENGTH}
        />
      </Field>
      {isNew && <Checkbox label="Show what I type" checked={isShown} onChange={setShown} />}
      <ErrorNotice error={progress.error} />
      <Button type="submit" variant="primary" busy={progress.status === 'pending' || progress.status === 'success'}>
        {submitLabel}
      </Button>
    </form>
  );
}
