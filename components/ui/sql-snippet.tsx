import type { ReactNode } from 'react';
import { CopyButton } from './copy-button';

/** Text to read and copy: SQL, unless `label` says that it is something else. */
export function SqlSnippet({ sql, label = 'SQL' }: { sql: string; label?: string }): ReactNode {
  return (
    <div className="flex items-start gap-1 rounded-md border bg-canvas pr-1.5">
      <pre
        role="group"
        aria-label={label}
        tabIndex={0}
        className="max-h-64 min-w-0 flex-1 overflow-y-auto rounded-md px-3 py-2 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap"
      >
        {sql}
      </pre>
      <div className="pt-1.5">
        <CopyButton text={sql} label={`Copy ${label}`} />
      </div>
    </div>
  );
}
