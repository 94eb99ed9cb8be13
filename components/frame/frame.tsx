import type { ReactNode } from 'react';
import { LensBanner } from '@/components/lens/banner';
import { LensGate } from '@/components/lens/lens-gate';
import { TimePicker } from '@/components/lens/time-picker';
import { Bell } from '@/components/notifications/bell';
import { SearchButton } from '@/components/search/search-button';
import { MirrorBanner } from '@/components/sync/mirror-banner';
import { Badge } from '@/components/ui/chip';
import { Link } from '@/components/ui/link';
import { AccountMenu } from './account-menu';
import { FocusKeeper } from './focus-keeper';
import { Logo } from './logo';
import { Rail } from './rail';
import { WorkspacePicker } from './workspace-picker';

export function Frame({ isDemo, children }: { isDemo: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-canvas px-3 md:pl-5.5">
        <a href="#main" className="floating fixed top-2 left-2 px-3 py-1.5 not-focus:sr-only">
          Skip to the content
        </a>
        <div className="flex shrink-0 items-center gap-2 sm:flex-1">
          <Link
            href="/"
            className="flex shrink-0 items-center gap-2.5 rounded-md text-base font-semibold tracking-tight"
          >
            <Logo size={24} />
            <span className="max-sm:sr-only">Grantline</span>
          </Link>
          {isDemo && (
            <Badge tone="accent" className="max-sm:hidden">
              Demo
            </Badge>
          )}
        </div>
        <SearchButton />
        <div className="flex shrink-0 items-center justify-end gap-2 sm:flex-1">
          <TimePicker />
          <WorkspacePicker />
          <Bell />
          <AccountMenu isDemo={isDemo} />
        </div>
      </header>
      <LensBanner />
      <MirrorBanner />
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <Rail />
        <main id="main" tabIndex={-1} className="relative min-h-0 min-w-0 flex-1 overflow-y-auto outline-none">
          <LensGate>{children}</LensGate>
          <FocusKeeper />
        </main>
      </div>
    </div>
  );
}
