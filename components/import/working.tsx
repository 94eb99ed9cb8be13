import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ProgressBar } from '@/components/ui/progress-bar';
import type { Progress } from '@/lib/commands/import/meter';
import { progressInWords } from '@/lib/files/report-words';

/** `progress` is null until the server has the files. */
export function Working({ progress, onCancel }: { progress: Progress | null; onCancel: () => void }): ReactNode {
  const words = progress ? progressInWords(progress) : 'Uploading…';
  const fraction = progress?.fraction ?? null;
  return (
    <div className="sticky bottom-2 flex items-center gap-3 rounded-lg border bg-surface px-3 py-2">
      <span className="w-56 text-muted tabular-nums">{words}</span>
      <ProgressBar label={words} value={fraction === null ? undefined : Math.floor(100 * fraction)} max={100} />
      <Button size="sm" onClick={onCancel}>
        Cancel
      </Button>
    </div>
  );
}
