'use client';

import { LogOut } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { signOut } from '@/app/actions/auth';
import { useSessionAction } from '@/components/data/mutations';
import { useSession } from '@/components/data/session';
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import { toast } from '@/components/ui/toast';

const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function AccountMenu({ isDemo }: { isDemo: boolean }): ReactNode {
  const { name, accountAdmin, metastoreAdmin } = useSession();
  const { theme = 'system', setTheme } = useTheme();
  const leave = useSessionAction(signOut, '/sign-in');
  const roles = [metastoreAdmin && 'Metastore admin', accountAdmin && 'Account admin'].filter(Boolean);
  return (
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
      <MenuChoices label="Theme" value={theme} onChange={setTheme} options={THEMES} />
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={() => leave.mutate({}, { onError: (error) => toast.error(error.message) })}>
        {isDemo ? 'Switch persona' : 'Sign out'}
      </MenuItem>
    </Menu>
  );
}
