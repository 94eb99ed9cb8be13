import clsx from 'clsx';
import { ChevronRight, Crown, KeyRound, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { activityHref } from '@/components/activity/hrefs';
import { useSession } from '@/components/data/session';
import { Chip } from '@/components/ui/chip';
import { counted } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import { Prose } from '@/components/ui/prose';
import { Time } from '@/components/ui/time';
import { Verdict } from '@/components/ui/verdict';
import type { Answer } from '@/lib/access/check';
import type { Requirement, Route } from '@/lib/evaluator/explain';
import { inWords } from '@/lib/evaluator/names';

const ROUTES_SHOWN = 3;

/** A line for each thing that must be held: person, groups, the grant, the object. A missing link is red. */
export function RoutePicture({ answer: { principal, requirements, reasons } }: { answer: Answer }): ReactNode {
  return (
    <ol aria-label="What it takes" className="divide-y rounded-lg border">
      {requirements.map((requirement) => {
        const { privilege, object, met } = requirement;
        return (
          <Step
            key={`${privilege} ${object.kind} ${object.name}`}
            met={met}
            title={`${privilege} on ${inWords(object)}`}
          >
            {met ? (
              <Routes requirement={requirement} />
            ) : (
              <MissingRoute principal={principal} requirement={requirement} />
            )}
          </Step>
        );
      })}
      {reasons.map(({ code, message }) => code !== 'MISSING' && <Step key={code} met={false} title={message} />)}
    </ol>
  );
}

function Step({ met, title, children }: { met: boolean; title: string; children?: ReactNode }): ReactNode {
  return (
    <li className="flex gap-2 px-3 py-2.5">
      <span className="pt-0.5">
        <Verdict value={met ? 'yes' : 'no'}>
          <span className="sr-only">{met ? 'Met:' : 'Not met:'}</span>
        </Verdict>
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <p className="font-medium wrap-anywhere">
          <Prose>{title}</Prose>
        </p>
        {children}
      </div>
    </li>
  );
}

function Routes({ requirement }: { requirement: Requirement }): ReactNode {
  const { asksAboutOthers } = useSession();
  const lines = requirement.routes.map((route, index) => (
    <div key={index} className="flex items-start justify-between gap-3">
      <RouteLine route={route} target={requirement.object} />
      {asksAboutOthers && <Origin route={route} />}
    </div>
  ));
  return (
    <>
      {lines.slice(0, ROUTES_SHOWN)}
      {lines.length > ROUTES_SHOWN && (
        <details>
          <summary className="py-0.5 text-muted">{counted(lines.length - ROUTES_SHOWN, 'more route')}</summary>
          <div className="flex flex-col gap-1.5 pt-1">{lines.slice(ROUTES_SHOWN)}</div>
        </details>
      )}
      {requirement.limited && (
        <p className="text-xs text-muted">You may not see all the grants there, so some routes may be left out.</p>
      )}
    </>
  );
}

/** Leads to the log's entries on the route's grant or ownership, which say who made it, when and why. */
function Origin({ route: { chain, via, on, sentence } }: { route: Route }): ReactNode {
  return (
    <Link
      href={activityHref(on, chain.at(-1)?.name)}
      aria-description={sentence}
      className="link shrink-0 py-1 text-xs max-sm:hidden"
    >
      {isGrant(via) ? 'Who granted it' : 'History'}
    </Link>
  );
}

function isGrant(via: Route['via']): boolean {
  return via === 'GRANT' || via === 'ALL PRIVILEGES';
}

interface RouteLineProps {
  route: Route;
  target: Requirement['object'];
  /** Beside the principal's name and on the target's page, it leaves both out. */
  short?: boolean;
}

export function RouteLine({ route, target, short }: RouteLineProps): ReactNode {
  const { chain, via, on, privilege, expiresAt, sentence } = route;
  const Icon = isGrant(via) ? KeyRound : Crown;
  const principals = short ? chain.slice(1) : chain;
  const isInherited = on.name !== target.name;
  return (
    <Line label={sentence}>
      {principals.map((principal, index) => (
        <Node key={principal.name} isFirst={index === 0}>
          <PrincipalName principal={principal} />
        </Node>
      ))}
      <Node tone="accent" isFirst={principals.length === 0}>
        <Icon aria-hidden className="size-3.5" />
        <span className="font-mono text-2xs font-medium">{via === 'GRANT' ? privilege : via}</span>
        {expiresAt !== null && (
          <>
            until <Time at={expiresAt} dateOnly />
          </>
        )}
      </Node>
      {isInherited && (
        <Node>
          <ObjectName object={on} short />
        </Node>
      )}
      {!short && (
        <Node>
          <ObjectName object={target} short />
        </Node>
      )}
    </Line>
  );
}

function MissingRoute({
  principal,
  requirement,
}: {
  principal: Answer['principal'];
  requirement: Requirement;
}): ReactNode {
  return (
    <Line label="Missing">
      <Node isFirst>
        <PrincipalName principal={principal} />
      </Node>
      <Node tone="danger" isBroken>
        <X aria-hidden className="size-3.5" />
        <span className="font-mono text-2xs font-medium">{requirement.privilege}</span> is missing
      </Node>
      <Node isBroken>
        <ObjectName object={requirement.object} short />
      </Node>
    </Line>
  );
}

function Line({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="img" aria-label={label} className="flex min-w-0 flex-wrap items-center gap-y-1">
      {children}
    </div>
  );
}

interface NodeProps {
  tone?: 'accent' | 'danger';
  isFirst?: boolean;
  /** The arrow that leads to it is not there. */
  isBroken?: boolean;
  children: ReactNode;
}

function Node({ tone, isFirst, isBroken, children }: NodeProps): ReactNode {
  return (
    <span className="flex max-w-full min-w-0 items-center">
      {!isFirst && (
        <span className={clsx('flex shrink-0 items-center', isBroken ? 'text-danger' : 'text-faint')}>
          <span className={clsx('-mr-2 w-4 border-t border-current', isBroken && 'border-dashed')} />
          <ChevronRight aria-hidden className="-mr-0.5 size-3.5" />
        </span>
      )}
      <Chip tone={tone} className={clsx(tone === 'danger' && 'border-dashed border-danger!')}>
        {children}
      </Chip>
    </span>
  );
}
