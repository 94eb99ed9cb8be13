'use client';

import { ChevronRight, KeyRound, Lock, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { objectHref } from '@/components/data/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { useDialog } from '@/components/data/url-state';
import { CreateMenu } from '@/components/objects/create-menu';
import { ObjectActions } from '@/components/objects/object-actions';
import { TagList } from '@/components/objects/tag-list';
import { PrincipalLink } from '@/components/principals/principal-link';
import { Button } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { CopyButton } from '@/components/ui/copy-button';
import { ownName, sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { Link } from '@/components/ui/link';
import type { ObjectSummary } from '@/lib/catalog/object';
import { OpenRequests, OwnAccess, useOwnAccess } from './own-access';

type Props = { object: ObjectSummary };

/** Whether the page's main action is to ask for access. It is to grant otherwise. */
export function offersRequest({ refusals }: ObjectSummary): boolean {
  return refusals.grant !== null && refusals.request === null;
}

export function ObjectHeader({ object }: Props): ReactNode {
  const inPast = isPast(useLens());
  const isMetastore = object.kind === 'METASTORE';
  return (
    <div className="flex flex-col gap-1.5">
      <Breadcrumb object={object} />
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="flex min-w-48 flex-1 items-center gap-2">
          <KindIcon kind={object.kind} className="size-5 text-muted" />
          <h1 title={object.name} className="truncate text-xl font-semibold tracking-tight">
            {isMetastore ? 'Metastore' : ownName(object.name)}
          </h1>
          {!isMetastore && <CopyButton text={object.name} label="Copy the full name" />}
        </div>
        {!inPast && (
          <div className="flex items-center gap-2">
            <CreateMenu object={object} />
            <MainAction object={object} />
            <ObjectActions object={object} />
          </div>
        )}
      </div>
      <Facts object={object} />
      {!inPast && <OpenRequests object={object} />}
    </div>
  );
}

function Breadcrumb({ object }: Props): ReactNode {
  const crumbs = [
    { href: '/catalog', label: 'Catalog' },
    ...object.ancestors.map((node) => ({ href: objectHref(node), label: ownName(node.name) })),
  ];
  return (
    <nav aria-label="Breadcrumb">
      <ol className="flex items-center gap-1 text-xs text-muted">
        {crumbs.map(({ href, label }) => (
          <li key={href} className="flex min-w-0 items-center gap-1 first:shrink-0">
            <Link href={href} className="truncate rounded-sm py-0.75 hover:text-ink hover:underline">
              {label}
            </Link>
            <ChevronRight aria-hidden className="size-3 text-faint" />
          </li>
        ))}
      </ol>
    </nav>
  );
}

function MainAction({ object }: Props): ReactNode {
  const request = useDialog('request');
  const canRead = useOwnAccess(object)?.allowed;
  if (!offersRequest(object)) return object.grantable.length > 0 && <GrantButton object={object} isMain />;
  return (
    <Button variant={canRead ? 'secondary' : 'primary'} icon={KeyRound} refusal={null} onClick={() => request.open()}>
      Request access
    </Button>
  );
}

export function GrantButton({ object, isMain }: Props & { isMain?: boolean }): ReactNode {
  const grant = useDialog('grant');
  return (
    <Button
      variant={isMain ? 'primary' : 'secondary'}
      icon={Plus}
      refusal={object.refusals.grant}
      onClick={() => grant.open()}
    >
      Grant
    </Button>
  );
}

function Facts({ object }: Props): ReactNode {
  const transfer = useDialog('owner');
  // Only today's tags are known.
  const knowsTags = !isPast(useLens());
  const role = object.kind === 'METASTORE' ? 'admin' : 'owner';
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5 text-muted">
      <span>
        {sentenceCase(object.kind)}
        {object.subtype && object.subtype !== 'STANDARD' && ` · ${sentenceCase(object.subtype)}`}
      </span>
      <span className="flex min-w-0 items-center gap-1.5">
        {sentenceCase(role)}
        <span className="flex max-w-72 min-w-0 text-ink">
          {object.owner ? <PrincipalLink principal={object.owner} /> : 'unknown'}
        </span>
        <Button
          variant="ghost"
          size="sm"
          icon={Pencil}
          label={`Change ${role}`}
          refusal={object.refusals.transfer}
          onClick={() => transfer.open()}
        />
      </span>
      {!object.recognised && <Badge tone="warn">Unrecognised kind</Badge>}
      {object.isolated && <Badge>Isolated</Badge>}
      {object.browseOnly && !object.dataPrivilege && (
        <Badge>
          <Lock aria-hidden className="size-3" />
          You can only browse this
        </Badge>
      )}
      <OwnAccess object={object} />
      {knowsTags && <TagList tags={object.tags} few={5} />}
    </div>
  );
}
