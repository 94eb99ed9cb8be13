import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Choice, CHOICE_CLASSES } from '@/components/auth/choice';
import { SetUpForm } from '@/components/auth/forms';
import type { PageWithParams } from '@/components/auth/page-props';
import { Outside } from '@/components/frame/outside';
import { Link } from '@/components/ui/link';
import { entrance, isUsableSetUpLink, requireCaller } from '@/lib/http/pages';

export const metadata: Metadata = { title: 'Set up' };

export default async function SetUpPage({ searchParams }: PageWithParams): Promise<ReactNode> {
  const { token } = await searchParams;
  if (await isUsableSetUpLink(token)) {
    return (
      <Outside
        title="Create the first admin"
        description="This account will own the metastore and invite everyone else."
      >
        <SetUpForm token={String(token)} />
      </Outside>
    );
  }
  if (!(await entrance()).isSetUp) {
    return (
      <Outside
        title="Grantline is not set up yet"
        description="Open the set-up link that the server printed when it started. If that link has expired, start the server again for a new one."
      />
    );
  }

  await requireCaller();
  return (
    <Outside title="How do you want to start?" description="You can import at any time later, too.">
      <div className="flex flex-col gap-2">
        <Link href="/import" className={CHOICE_CLASSES}>
          <Choice title="Import my grants" description="Upload SHOW GRANTS output and group members, with a preview." />
        </Link>
        <Link href="/catalog" className={CHOICE_CLASSES}>
          <Choice title="Start empty" description="Begin with the catalog main, and build from there." />
        </Link>
      </div>
    </Outside>
  );
}
