import { Equal, UserMinus, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DetailSource } from '@/components/data/mutations';
import { useSession } from '@/components/data/session';
import { Chip } from '@/components/ui/chip';
import { counted, formatCount, someNames } from '@/components/ui/format';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import { Prose } from '@/components/ui/prose';
import type { Preview, PreviewItem } from '@/lib/access/preview';
import type { Survey } from '@/lib/access/survey';
import { ImpactDetail, type Tense } from './impact-detail';

const PEOPLE_SHOWN = 8;
const WARNINGS_SHOWN = 4;

const SIDES = {
  losing: { Icon: UserMinus, verb: 'lose', past: 'lost', color: 'text-danger' },
  gaining: { Icon: UserPlus, verb: 'gain', past: 'gained', color: 'text-ok' },
};

/** A preview: counts first, then names, then the detail. */
export function Impact({ preview, source }: { preview: Preview; source?: DetailSource }): ReactNode {
  const { principalsLosing, objectsAffected, items, warnings, partial } = preview;
  const { upstream } = useSession();
  return (
    <div role="status" aria-label="Impact" className="flex flex-col gap-3">
      <ImpactCounts survey={preview} tense="present" />
      {!altersAccess(preview) && (
        <p className="flex items-center gap-2 font-medium">
          <Equal aria-hidden className="text-faint" />
          {preview.changes === 0 ? 'This changes nothing' : 'Nobody gains or loses access'}
        </p>
      )}
      {items.length > 0 && (
        <details open={principalsLosing > 0 && items.length <= 3}>
          <summary className="text-muted">
            On {partial && 'at least '}
            {counted(objectsAffected, 'object')}
          </summary>
          <ul className="mt-2 divide-y rounded-md border bg-surface">
            {items.map((item) => (
              <Item key={`${item.kind} ${item.name} ${item.privilege}`} item={item} />
            ))}
          </ul>
          {new Set(items.map(({ kind, name }) => `${kind} ${name}`)).size < objectsAffected && (
            <p className="mt-1 text-xs text-muted">Only the first are listed.</p>
          )}
        </details>
      )}
      <Warnings warnings={warnings.slice(0, WARNINGS_SHOWN)} />
      {warnings.length > WARNINGS_SHOWN && (
        <details>
          <summary className="mb-2 text-muted">{counted(warnings.length - WARNINGS_SHOWN, 'more warning')}</summary>
          <Warnings warnings={warnings.slice(WARNINGS_SHOWN)} />
        </details>
      )}
      {partial && <PartialNotice />}
      {source && preview.detail.total > 0 && <ImpactDetail preview={preview} source={source} />}
      {upstream && preview.changes > 0 && altersAccess(preview) && (
        <p className="text-xs text-muted">Grants and owners count only once the connected metastore has them.</p>
      )}
      {preview.limited && <p className="text-xs text-muted">Counts only the objects whose grants you may see.</p>}
    </div>
  );
}

type Counts = Omit<Survey, 'items' | 'detail' | 'digest'>;

/** Also true where the survey stopped before it could tell. */
export function altersAccess(survey: Counts): boolean {
  const { principalsGaining, principalsLosing, recipientsGaining, recipientsLosing, partial } = survey;
  return partial || principalsGaining + principalsLosing + recipientsGaining.length + recipientsLosing.length > 0;
}

/** How many lose and gain, and the first of their names. */
export function ImpactCounts({ survey, tense }: { survey: Counts; tense: Tense }): ReactNode {
  const shared = { tense, partial: survey.partial };
  return (
    <>
      <People side="losing" total={survey.principalsLosing} people={survey.losing} {...shared} />
      <People side="gaining" total={survey.principalsGaining} people={survey.gaining} {...shared} />
      <Recipients side="losing" names={survey.recipientsLosing} {...shared} />
      <Recipients side="gaining" names={survey.recipientsGaining} {...shared} />
    </>
  );
}

export function PartialNotice(): ReactNode {
  return <Notice tone="warn">This touches too many objects to go through them all, so more may be affected.</Notice>;
}

interface PeopleProps {
  side: keyof typeof SIDES;
  total: number;
  people: { name: string; kind: string }[];
  tense: Tense;
  partial: boolean;
  noun?: string;
}

function Recipients({
  names,
  ...rest
}: Pick<PeopleProps, 'side' | 'tense' | 'partial'> & { names: string[] }): ReactNode {
  const people = names.map((name) => ({ name, kind: 'RECIPIENT' }));
  return <People {...rest} noun="recipient" total={names.length} people={people} />;
}

function People({ side, total, people, tense, partial, noun = 'principal' }: PeopleProps): ReactNode {
  if (total === 0) return null;
  const { Icon, verb, past, color } = SIDES[side];
  const [one, many] = tense === 'past' ? [past, past] : [`${verb}s`, verb];
  return (
    <div className="flex flex-col gap-1.5">
      <p className={`flex items-center gap-2 font-medium ${color}`}>
        <Icon aria-hidden />
        {partial && 'At least '}
        {counted(total, `${noun} ${one}`, `${noun}s ${many}`)} access
      </p>
      <div className="flex flex-wrap items-center gap-1 text-xs text-muted">
        {people.slice(0, PEOPLE_SHOWN).map((person) => (
          <Chip key={person.name}>
            <PrincipalName principal={person} />
          </Chip>
        ))}
        {total > PEOPLE_SHOWN && `and ${formatCount(total - PEOPLE_SHOWN)} more`}
      </div>
    </div>
  );
}

function Item({ item }: { item: PreviewItem }): ReactNode {
  return (
    <li className="px-2.5 py-1.5">
      <div className="flex items-center justify-between gap-2">
        <ObjectName object={item} />
        <span className="shrink-0 font-mono text-2xs font-medium">{item.privilege}</span>
      </div>
      <Names label="Lost by" {...item.losing} />
      <Names label="Gained by" {...item.gaining} />
    </li>
  );
}

function Names({ label, total, names }: PreviewItem['gaining'] & { label: string }): ReactNode {
  if (total === 0) return null;
  return (
    <p className="text-xs wrap-anywhere text-muted">
      {label} <Prose>{someNames(names, total)}</Prose>
    </p>
  );
}

/** Also for the caveats of an answer. */
export function Warnings({ warnings }: { warnings: readonly { message: string }[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      <ul className="flex flex-col gap-1">
        {[...new Set(warnings.map(({ message }) => message))].map((message) => (
          <li key={message}>
            <Prose>{message}</Prose>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
