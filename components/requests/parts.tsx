import { CircleCheck, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { Chip } from '@/components/ui/chip';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import { Prose } from '@/components/ui/prose';
import { memo } from '@/lib/evaluator/memo';
import { listInWords } from '@/lib/evaluator/words';
import type { PartView, Routing } from '@/lib/requests/routing';

const OR = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const NAMES_SHOWN = 3;
const LINE = 'flex min-h-6 min-w-0 flex-wrap items-center gap-x-1.5';

export const BY_NAME =
  'Nothing that you can see has this name. If it exists, the request goes to those who manage it. Either way it shows as pending until it is granted or lapses.';

/** What approving would do, each part with its state and who decides it. Those that stand alike share a row. */
export function Parts({ routing: { grants, joining, undecidable } }: { routing: Routing }): ReactNode {
  const alike = new Map<string, Routing['grants']>();
  for (const part of grants) {
    memo(alike, JSON.stringify([part.approvedBy, part.waitingFor, part.yours]), () => []).push(part);
  }
  return (
    <>
      <ul aria-label="Grants to make" className="@container divide-y rounded-md border bg-canvas">
        {[...alike].map(([key, parts]) => (
          <Row key={key} part={parts[0] as PartView}>
            {parts.map(({ privilege, object }) => (
              <div key={`${privilege} ${object.name}`} className={LINE}>
                <Chip mono className="shrink-0">
                  {privilege}
                </Chip>
                <span className="text-muted">on</span>
                <ObjectName object={object} />
              </div>
            ))}
          </Row>
        ))}
        {joining && (
          <Row part={joining}>
            <div className={LINE}>
              Membership of <PrincipalName principal={{ kind: 'GROUP', name: joining.group }} />
            </div>
          </Row>
        )}
      </ul>
      {undecidable && <Notice tone="warn">{undecidable}</Notice>}
    </>
  );
}

function Row({ part, children }: { part: PartView; children: ReactNode }): ReactNode {
  const { name } = useSession();
  const isApproved = part.state === 'approved';
  const Icon = isApproved ? CircleCheck : CircleDashed;
  const approvers = part.approvedBy.map((approver) => (approver === name ? 'you' : approver));
  return (
    <li className="flex items-start gap-2 px-2.5 py-1.5">
      <Icon aria-hidden className={`mt-1 ${isApproved ? 'text-ok' : 'text-faint'}`} />
      <div className="grid min-w-0 flex-1 items-baseline gap-x-4 gap-y-1 @2xl:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-1">{children}</div>
        <div className="text-xs wrap-anywhere text-muted @2xl:text-right">
          {approvers.length > 0 && (
            <p className="text-ok">
              Approved by <Prose>{listInWords(approvers)}</Prose>
            </p>
          )}
          {!isApproved && (
            <p>
              <Prose>{whoDecides(part, name)}</Prose>
            </p>
          )}
        </div>
      </div>
    </li>
  );
}

function whoDecides({ waitingFor, wanted, yours }: PartView, me: string): string {
  const names = [...(yours ? ['you'] : []), ...waitingFor.filter((name) => name !== me)];
  if (names.length < wanted) return names.length === 0 ? 'Nobody could decide this' : `Needs ${names[0]} and one more`;
  const shown = names.length > NAMES_SHOWN + 1 ? [...names.slice(0, NAMES_SHOWN), 'others'] : names;
  if (wanted === 1) return `Needs ${OR.format(shown)}`;
  return `Needs ${names.length > wanted ? 'two of ' : ''}${listInWords(shown)}`;
}
