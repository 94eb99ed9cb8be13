import type { ReactNode } from 'react';
import { Logo } from './logo';

interface OutsideProps {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

/** The layout of a page outside the frame: signing in, setting up, a wrong address. */
export function Outside({ title, description, children }: OutsideProps): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-canvas px-4 pt-[12vh] pb-8">
      <div className="flex items-center gap-2 text-lg font-semibold tracking-tight">
        <Logo size={24} />
        Grantline
      </div>
      <div className="flex w-full max-w-sm flex-col gap-5 rounded-xl border bg-surface p-6">
        <div className="wrap-anywhere">
          <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
        </div>
        {children}
      </div>
    </main>
  );
}
