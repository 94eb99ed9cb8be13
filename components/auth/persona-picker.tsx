'use client';

import type { ReactNode } from 'react';
import { signInAsPersona } from '@/app/actions/auth';
import { useSessionAction } from '@/components/data/mutations';
import { ErrorNotice } from '@/components/ui/notice';
import type { Persona } from '@/lib/auth/demo-sign-in';
import { Choice, CHOICE_CLASSES } from './choice';

export function PersonaPicker({ personas, next }: { personas: readonly Persona[]; next: string }): ReactNode {
  const attempt = useSessionAction(signInAsPersona, next);
  return (
    <div className="flex flex-col gap-2">
      {personas.map(({ email, title, description }) => (
        <form key={email} action={() => attempt.mutate({ email })}>
          <button className={CHOICE_CLASSES}>
            <Choice title={title} description={description} />
          </button>
        </form>
      ))}
      <ErrorNotice error={attempt.error} />
    </div>
  );
}
