import { CircleCheck, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { Button, ButtonLink } from '@/components/ui/button';
import type { FirstSteps } from '@/lib/home/first-steps';
import { Panel } from './panel';

export function FirstStepsPanel({ done, onHide }: { done: FirstSteps; onHide: () => void }): ReactNode {
  const { mayImport } = useSession();
  return (
    <Panel
      title="Get started"
      action={
        <Button variant="ghost" size="sm" className="-mr-2" onClick={onHide}>
          Hide
        </Button>
      }
    >
      <ol className="divide-y">
        <Step
          isDone={done.objects}
          title="Bring in your metastore"
          about="Upload SHOW GRANTS output and group members, with a preview, or mirror a live workspace."
        >
          <ButtonLink href="/settings?tab=connection">Connect</ButtonLink>
          {mayImport && (
            <ButtonLink variant="primary" href="/import">
              Import
            </ButtonLink>
          )}
        </Step>
        <Step
          isDone={done.browse}
          title="Let people find data"
          about="Grant BROWSE on a catalog to account users. They then see what is in it and can ask, without reading it."
        >
          <ButtonLink href="/catalog">Choose a catalog</ButtonLink>
        </Step>
        <Step
          isDone={done.invite}
          title="Invite a colleague"
          about="Each gets a one-time sign-in link, and sees only what their grants allow."
        >
          <ButtonLink href="/principals">Open Principals</ButtonLink>
        </Step>
      </ol>
    </Panel>
  );
}

interface StepProps {
  isDone: boolean;
  title: string;
  about: string;
  /** Its buttons. */
  children: ReactNode;
}

function Step({ isDone, title, about, children }: StepProps): ReactNode {
  return (
    <li className="flex items-start gap-2.5 px-4 py-3">
      {isDone ? (
        <CircleCheck role="img" aria-label="Done" className="mt-0.5 text-ok" />
      ) : (
        <CircleDashed aria-hidden className="mt-0.5 text-faint" />
      )}
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-2">
        <div className="flex-1 basis-56 text-muted">
          <p className={isDone ? undefined : 'font-medium text-ink'}>{title}</p>
          {!isDone && <p>{about}</p>}
        </div>
        {!isDone && <div className="flex gap-2">{children}</div>}
      </div>
    </li>
  );
}
