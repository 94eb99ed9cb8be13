import clsx from 'clsx';
import { Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { objectHref } from '@/components/data/hrefs';
import { Link } from '@/components/ui/link';
import { Prose } from '@/components/ui/prose';
import { Time } from '@/components/ui/time';
import { inWords } from '@/lib/evaluator/names';
import type { DescribedChange } from '@/lib/history/describe';
import { activityHref } from './hrefs';

const EFFECT_ICONS = { added: Plus, removed: Minus, changed: Pencil };

/** With `boxed`, a list of its own; otherwise part of an entry in one. */
export function ChangeList({ changes, boxed }: { changes: DescribedChange[]; boxed?: boolean }): ReactNode {
  return (
    <ul aria-label="Changes" className={clsx('wrap-anywhere', boxed && 'divide-y rounded-lg border')}>
      {changes.map((change, index) => {
        const Icon = EFFECT_ICONS[change.effect];
        return (
          <li key={index} className={clsx('flex gap-2', boxed ? 'px-3 py-1.5' : 'py-0.5')}>
            <Icon aria-hidden className="mt-0.75 size-3.5 text-faint" />
            <span className="min-w-0">
              <Sentence change={change} />
              {change.expiresAt !== null && (
                <>
                  , until <Time at={change.expiresAt} />
                </>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** The object's name leads to its page, or once it is dropped to all that the log has on it. */
function Sentence({ change: { sentence, object, objectNow } }: { change: DescribedChange }): ReactNode {
  const start = object?.name ? sentence.indexOf(inWords(object)) : -1;
  if (!object || start < 0) return <Prose>{sentence}</Prose>;
  const end = start + inWords(object).length;
  return (
    <Prose>
      {sentence.slice(0, end - object.name.length)}
      <Link
        href={objectNow ? objectHref(objectNow) : activityHref(object)}
        className="font-mono text-xs underline decoration-line-strong underline-offset-3 hover:text-accent hover:decoration-accent"
      >
        <Prose>{object.name}</Prose>
      </Link>
      {sentence.slice(end)}
    </Prose>
  );
}
