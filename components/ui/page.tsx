import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Prose } from './prose';

/** The padded column that a screen's content sits in. The frame around it scrolls. */
export function Page({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={clsx('mx-auto flex w-full flex-col gap-4 p-4 sm:px-6 sm:py-5', narrow ? 'max-w-4xl' : 'max-w-7xl')}>
      {children}
    </div>
  );
}

interface HeaderProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, actions }: HeaderProps): ReactNode {
  return (
    <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
      <div className="min-w-48 flex-1 wrap-anywhere">
        <h1 className="line-clamp-3 text-xl font-semibold tracking-tight">
          <Prose>{title}</Prose>
        </h1>
        {description && <div className="mt-0.5 text-muted">{description}</div>}
      </div>
      {actions && <div className="flex items-center gap-2">{actions}</div>}
    </div>
  );
}

export function Section({ title, description, actions, children }: HeaderProps & { children: ReactNode }): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-24 flex-1">
          <h2 className="font-semibold">{title}</h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}
