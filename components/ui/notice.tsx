import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Prose } from './prose';

const TONES = {
  neutral: { Icon: Info, classes: 'bg-subtle text-muted' },
  ok: { Icon: CircleCheck, classes: 'bg-ok-soft text-ok' },
  warn: { Icon: TriangleAlert, classes: 'bg-warn-soft text-warn' },
  danger: { Icon: CircleAlert, classes: 'bg-danger-soft text-danger' },
};

/** A sentence or two that the reader should not miss: a limited view, a caveat, a refusal. */
export function Notice(props: ComponentProps<'div'> & { tone?: keyof typeof TONES }): ReactNode {
  const { tone = 'neutral', className, children, ...rest } = props;
  const { Icon, classes } = TONES[tone];
  return (
    <div className={clsx('flex gap-2 rounded-md px-3 py-2', classes, className)} {...rest}>
      <Icon aria-hidden className="mt-0.5" />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <Prose>{children}</Prose>
      </div>
    </div>
  );
}

export function ErrorNotice({ error, className }: { error?: Error | null; className?: string }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="danger" role="alert" className={className}>
      {error.message}
    </Notice>
  );
}
