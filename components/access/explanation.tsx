import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Prose } from '@/components/ui/prose';
import { Verdict } from '@/components/ui/verdict';
import type { Answer } from '@/lib/access/check';
import { Warnings } from './impact';
import { RoutePicture } from './route-picture';

/** An answer as a verdict, a sentence and a picture, with its caveats. */
export function Explanation({ answer }: { answer: Answer }): ReactNode {
  const { allowed, summary, workspace, caveats } = answer;
  return (
    <>
      <div
        role="status"
        aria-label="Answer"
        className={clsx('flex items-start gap-3 rounded-md px-3 py-2', allowed ? 'bg-ok-soft' : 'bg-danger-soft')}
      >
        <Verdict value={allowed ? 'yes' : 'no'} />
        <p className="min-w-0 wrap-anywhere">
          <Prose>{summary}</Prose>
          {workspace && <span className="text-muted"> Judged from workspace {workspace}.</span>}
        </p>
      </div>
      <Warnings warnings={caveats} />
      <RoutePicture answer={answer} />
    </>
  );
}
