import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { SignInForm } from '@/components/auth/forms';
import type { PageWithParams } from '@/components/auth/page-props';
import { PersonaPicker } from '@/components/auth/persona-picker';
import { Outside } from '@/components/frame/outside';
import { ButtonAnchor } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { refusalMessage } from '@/lib/auth/oidc/refusals';
import { returnPath } from '@/lib/auth/return-path';
import { currentCaller, entrance } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Sign in' };

export default async function SignInPage({ searchParams }: PageWithParams): Promise<ReactNode> {
  const { isSetUp, personas, passwords, oidcUrl } = await entrance();
  if (!isSetUp) redirect('/setup');
  const params = await searchParams;
  const next = returnPath(params.next);
  if (await currentCaller()) redirect(next);

  if (oidcUrl) {
    const refusal = refusalMessage(params.refused);
    return (
      <Outside title="Sign in" description="No account? An account admin can help.">
        {refusal && (
          <Notice tone="danger" role="alert">
            {refusal}
          </Notice>
        )}
        <ButtonAnchor
          variant={passwords ? 'secondary' : 'primary'}
          href={`${oidcUrl}?${new URLSearchParams({ next }).toString()}`}
        >
          Continue with single sign-on
        </ButtonAnchor>
        {passwords && (
          <>
            <p className="flex items-center gap-3 text-xs text-muted">
              <span className="flex-1 border-t" />
              or with a password
              <span className="flex-1 border-t" />
            </p>
            <SignInForm next={next} />
          </>
        )}
      </Outside>
    );
  }
  if (personas.length === 0) {
    return (
      <Outside title="Sign in" description="No account, or no password? An account admin can help.">
        <SignInForm next={next} />
      </Outside>
    );
  }
  return (
    <Outside title="Try the demo" description="Look at an invented company as one of its people. Nothing is kept.">
      <PersonaPicker personas={personas} next={next} />
      <details>
        <summary className="text-muted">Sign in with a password</summary>
        <div className="pt-4">
          <SignInForm next={next} />
        </div>
      </details>
    </Outside>
  );
}
