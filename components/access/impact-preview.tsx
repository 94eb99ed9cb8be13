'use client';

import type { ReactNode } from 'react';
import { previewCommands } from '@/app/actions/commands';
import { useDetailSource, usePreview } from '@/components/data/mutations';
import { QueryState } from '@/components/ui/query-state';
import { SqlSnippet } from '@/components/ui/sql-snippet';
import type { Command } from '@/lib/commands/schema';
import { Impact } from './impact';

/** Who would gain and lose by these commands, and the SQL of any grants, revokes and transfers. Nothing without any. */
export function ImpactPreview({ commands }: { commands: Command[] }): ReactNode {
  const preview = usePreview(commands);
  const source = useDetailSource(previewCommands, { commands });
  if (commands.length === 0) return null;
  return (
    <QueryState query={preview}>
      {(data) => (
        <div className="flex flex-col gap-3">
          <Impact preview={data} source={source} />
          {data.sql && <SqlSnippet sql={data.sql} />}
        </div>
      )}
    </QueryState>
  );
}
