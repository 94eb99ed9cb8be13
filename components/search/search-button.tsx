'use client';

import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { SearchDialog } from './search-dialog';

function useShortcutName(): string {
  return useSyncExternalStore(
    () => () => {},
    () => (/Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘K' : 'Ctrl K'),
    () => '',
  );
}

export function SearchButton(): ReactNode {
  const [open, setOpen] = useState(false);
  const shortcut = useShortcutName();

  useEffect(() => {
    function toggle(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey) || event.defaultPrevented) return;
      event.preventDefault();
      setOpen((was) => !was);
    }
    window.addEventListener('keydown', toggle);
    return () => window.removeEventListener('keydown', toggle);
  }, []);

  return (
    <>
      <button
        aria-keyshortcuts="Meta+K Control+K"
        onClick={() => setOpen(true)}
        className="flex h-8 w-md min-w-0 items-center gap-2 rounded-md border bg-surface px-2.5 text-faint hover:border-line-strong"
      >
        <Search aria-hidden className="size-3.5" />
        <span className="flex-1 truncate text-left">Search names, comments, columns and tags</span>
        <kbd aria-hidden className="font-sans text-2xs max-sm:hidden">
          {shortcut}
        </kbd>
      </button>
      {open && <SearchDialog onClose={() => setOpen(false)} />}
    </>
  );
}
