'use client';

import { Boxes, ChevronsUpDown } from 'lucide-react';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoices, MenuLabel, MenuSeparator } from '@/components/ui/menu';

const ANY = 'Any workspace';

export function WorkspacePicker(): ReactNode {
  const { workspaces } = useSession();
  const [workspace, setWorkspace] = useQueryState('workspace', { defaultValue: '', history: 'push' });
  if (workspaces.length === 0 && !workspace) return null;
  return (
    <Menu
      trigger={
        <Button variant={workspace ? 'secondary' : 'ghost'} icon={Boxes} aria-label={`Workspace: ${workspace || ANY}`}>
          <span className={workspace ? 'max-w-20 truncate md:max-w-40' : 'max-sm:hidden'}>{workspace || ANY}</span>
          <ChevronsUpDown aria-hidden className="size-3.5 text-faint" />
        </Button>
      }
    >
      <MenuChoices
        label="Answer as seen from"
        value={workspace}
        onChange={(name) => void setWorkspace(name)}
        options={[{ value: '', label: ANY }, ...workspaces.map((name) => ({ value: name, label: name }))]}
      />
      <MenuSeparator />
      <MenuLabel>With any workspace, access counts when it works in at least one.</MenuLabel>
    </Menu>
  );
}
