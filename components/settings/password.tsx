'use client';

import { type ReactNode, useState } from 'react';
import { changePassword } from '@/app/actions/auth';
import { useAction } from '@/components/data/mutations';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/auth/inputs';

const BLANK = { currentPassword: '', newPassword: '', repeated: '' };

export function Password(): ReactNode {
  const [typed, setTyped] = useState(BLANK);
  const [tried, setTried] = useState(false);
  const { error, isPending, mutate } = useAction(changePassword, {
    success: 'Password changed',
    onSuccess: () => setTyped(BLANK),
  });
  const { repeated, ...passwords } = typed;
  const differs = repeated !== typed.newPassword;
  const input = (field: keyof typeof BLANK): ReactNode => (
    <Input
      type="password"
      required
      autoComplete={field === 'currentPassword' ? 'current-password' : 'new-password'}
      minLength={field === 'newPassword' ? MIN_PASSWORD_LENGTH : undefined}
      maxLength={MAX_PASSWORD_LENGTH}
      value={typed[field]}
      onChange={(event) => setTyped({ ...typed, [field]: event.target.value })}
    />
  );
  return (
    <Section title="Change password" description="You are signed out everywhere else. Your API tokens go on working.">
      <form
        method="post"
        className="mt-2 flex max-w-sm flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          setTried(differs);
          if (!differs) mutate(passwords);
        }}
      >
        <Field label="Current password">{input('currentPassword')}</Field>
        <Field label="New password" hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
          {input('newPassword')}
        </Field>
        <Field label="Repeat the new password" error={tried && differs ? 'The two are not the same.' : null}>
          {input('repeated')}
        </Field>
        <ErrorNotice error={error} />
        <Button type="submit" variant="primary" busy={isPending} className="self-start">
          Change password
        </Button>
      </form>
    </Section>
  );
}
