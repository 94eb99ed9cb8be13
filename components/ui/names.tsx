import clsx from 'clsx';
import type { ReactNode } from 'react';
import { objectHref } from '@/components/data/hrefs';
import type { ObjectRef } from '@/lib/evaluator/names';
import { ownName, sentenceCase } from './format';
import { KindIcon } from './icons';
import { Link } from './link';

interface NamedProps {
  kind: string;
  name: string;
  className?: string;
  /** Where there is no room, the start is cut off and not the end. */
  keepsEnd?: boolean;
}

function Named({ kind, name, className, keepsEnd }: NamedProps): ReactNode {
  return (
    <span
      className="inline-flex max-w-full min-w-0 items-center gap-1.5 align-top"
      title={`${sentenceCase(kind)} ${name}`}
    >
      <KindIcon kind={kind} />
      <span dir={keepsEnd ? 'rtl' : undefined} className={clsx('truncate', className)}>
        {keepsEnd ? <bdi dir="ltr">{name}</bdi> : name}
      </span>
    </span>
  );
}

/** A user, group, service principal or recipient, with its icon. */
export function PrincipalName({ principal }: { principal: { kind: string; name: string } }): ReactNode {
  return <Named kind={principal.kind} name={principal.name} />;
}

interface ObjectNameProps {
  object: ObjectRef;
  /** Only its own name, without its catalog and schema. */
  short?: boolean;
}

export function ObjectName({ object: { kind, name }, short }: ObjectNameProps): ReactNode {
  const shown = kind === 'METASTORE' ? 'metastore' : short ? ownName(name) : name;
  return <Named kind={kind} name={shown} keepsEnd={shown.includes('.')} className="font-mono text-xs/5" />;
}

export function ObjectLink({ tab, ...props }: ObjectNameProps & { tab?: string }): ReactNode {
  return (
    <Link
      href={objectHref(props.object, { tab })}
      className="inline-flex min-h-6 max-w-full min-w-0 items-center rounded-sm align-middle hover:text-accent hover:underline"
    >
      <ObjectName {...props} />
    </Link>
  );
}
