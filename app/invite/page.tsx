import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { InvitationForm } from '@/components/auth/forms';
import type { PageWithParams } from '@/components/auth/page-props';
import { Outside } from '@/components/frame/outside';
import { ButtonLink } from '@/components/ui/button';
import { entrance, invitedEmail } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Invitation' };

export default async function InvitationPage({ searchParams }: PageWithParams): Promise<ReactNode> {
  if (!(await entrance()).passwords) redirect('/sign-in');
  const { token } = await searchParams;
  const email = await invitedEmail(token);
  if (!email) {
    return (
      <Outside
        title="This link no longer works"
        description="It has been used, has expired or was withdrawn. If you have not set a password yet, ask an account admin for a new one."
      >
        <ButtonLink href="/catalog">Continue to Grantline</ButtonLink>
      </Outside>
    );
  }
  return (
    <Outside title="Welcome to Grantline" description="Choose a password to see what data there is and ask for access.">
      <InvitationForm token={String(token)} email={email} />
    </Outside>
  );
}
