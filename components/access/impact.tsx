import { Equal, UserMinus, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '@/components/ui/chip';
import { counted, formatCount } from '@/components/ui/format';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import type { Preview, PreviewItem } from '@/lib/access/preview';
import { listInWords } from '@/lib/evaluator/words';

const PEOPLE_SHOWN = 8;
const WARNINGS_SHOWN = 4;

const SIDES = {
  losing: { Icon: UserMinus, verb: 'lose', color: 'text-danger' },
  gaining: { Icon: UserPlus, verb: 'gain', color: 'text-ok' },
};

/** A preview: counts first, then names, then the detail. */
export function Impact({ preview }: { preview: Preview }): ReactNode {
  const { principalsGaining, principalsLosing, objectsAffected, items, warnings, partial } = preview;
  const { recipientsGaining, recipientsLosing } = preview;
  const isNeutral = principalsGaining + principalsLosing + recipientsGaining.length + recipientsLosing.length === 0;
  return (
    <div role="status" aria-label="Impact" className="flex flex-col gap-3">
      <People side="losing" total={principalsLosing} people={preview.losing} partial={partial} />
      <People side="gaining" total={principalsGaining} people={preview.gaining} partial={partial} />
      <Recipients side="losing" names={recipientsLosing} />
      <Recipients side="gaining" names={recipientsGaining} />
      {isNeutral && !partial && (
        <p className="flex items-center gap-2 font-medium">
          <Equal aria-hidden className="text-faint" />
          {preview.changes === 0 ? 'This changes nothing' : 'Nobody gains or loses access'}
        </p>
      )}
      {items.length > 0 && (
        <details open={principalsLosing > 0 && items.length <= 3}>
          <summary className="text-muted">On {counted(objectsAffected, 'object')}</summary>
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
      {partial && (
        <Notice tone="warn">This touches too many objects to go through them all, so more may be affected.</Notice>
      )}
      {preview.limited && <p className="text-xs text-muted">Counts only the objects whose grants you may see.</p>}
    </div>
  );
}

interface PeopleProps {
  side: keyof typeof SIDES;
  total: number;
  people: { name: string; kind: string }[];
  partial?: boolean;
  noun?: string;
}

function Recipients({ side, names }: Pick<PeopleProps, 'side'> & { names: string[] }): ReactNode {
  const people = names.map((name) => ({ name, kind: 'RECIPIENT' }));
  return <People side={side} noun="recipient" total={names.length} people={people} />;
}

function People({ side, total, people, partial, noun = 'principal' }: PeopleProps): ReactNode {
  if (total === 0) return null;
  const { Icon, verb, color } = SIDES[side];
  return (
    <div className="flex flex-col gap-1.5">
      <p className={`flex items-center gap-2 font-medium ${color}`}>
        <Icon aria-hidden />
        {partial && 'At least '}
        {counted(total, `${noun} ${verb}s`, `${noun}s ${verb}`)} access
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
  const rest = total > names.length ? [`${formatCount(total - names.length)} more`] : [];
  return (
    <p className="text-xs wrap-anywhere text-muted">
      {label} {listInWords([...names, ...rest])}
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
          <li key={message}>{message}</li>
        ))}
      </ul>
    </Notice>
  );
}
