'use client';

import { Eye, KeyRound, LogOut } from 'lucide-react';
import { useTheme } from 'next-themes';
import { type ReactNode, useState } from 'react';
import { signOut } from '@/app/actions/auth';
import { reachHref } from '@/components/answers/hrefs';
import { useLens } from '@/components/data/lens';
import { useSessionAction } from '@/components/data/mutations';
import { useSignedIn } from '@/components/data/session';
import { useNavigate } from '@/components/data/workspace';
import { ViewAsDialog } from '@/components/lens/view-as';
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import { toast } from '@/components/ui/toast';

const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function AccountMenu({ isDemo }: { isDemo: boolean }): ReactNode {
  const { name, accountAdmin, metastoreAdmin } = useSignedIn();
  const { as } = useLens();
  const navigate = useNavigate();
  const [isPicking, setPicking] = useState(false);
  const { theme = 'system', setTheme } = useTheme();
  const leave = useSessionAction(signOut, '/sign-in');
  const roles = [metastoreAdmin && 'Metastore admin', accountAdmin && 'Account admin'].filter(Boolean);
  return (
    <>
      <Menu
        trigger={
          <button
            aria-label={`Account: ${name}`}
            className="size-7 shrink-0 rounded-full border border-line-strong bg-hover text-xs font-semibold uppercase"
          >
            {[...name][0]}
          </button>
        }
      >
        <MenuLabel>
          <span className="block text-sm font-medium text-ink">{name}</span>
          {roles.join(' · ')}
        </MenuLabel>
        <MenuSeparator />
        <MenuItem icon={KeyRound} onSelect={() => navigate(reachHref())}>
          {as ? `Access of ${as}` : 'My access'}
        </MenuItem>
        {metastoreAdmin && (
          <MenuItem icon={Eye} onSelect={() => setPicking(true)}>
            View as…
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuChoices label="Theme" value={theme} onChange={setTheme} options={THEMES} />
        <MenuSeparator />
        <MenuItem icon={LogOut} onSelect={() => leave.mutate({}, { onError: (error) => toast.error(error.message) })}>
          {isDemo ? 'Switch persona' : 'Sign out'}
        </MenuItem>
      </Menu>
      {isPicking && <ViewAsDialog onClose={() => setPicking(false)} />}
    </>
  );
}
