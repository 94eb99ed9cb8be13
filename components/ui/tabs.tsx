'use client';

import { useQueryStates, parseAsString } from 'nuqs';
import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

export interface Tab {
  /** As it appears in the URL. */
  id: string;
  label: ReactNode;
  content: ReactNode;
}

/** The open tab is `?tab=`, and the first by default. Only its content is mounted. Changing tab clears `?filter=`. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const [url, setUrl] = useQueryStates({ tab: parseAsString, filter: parseAsString }, { history: 'push' });
  const open = tabs.find((tab) => tab.id === url.tab) ?? tabs[0];
  return (
    <Radix.Root
      value={open?.id}
      onValueChange={(id) => void setUrl({ tab: id === tabs[0]?.id ? null : id, filter: null })}
    >
      <Radix.List aria-label={label} className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--line)]">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.id}
            value={tab.id}
            className="flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className="mt-4 rounded-sm outline-offset-4">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
