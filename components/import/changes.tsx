import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/components/ui/chip';
import { formatCount, sentenceCase } from '@/components/ui/format';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import { EFFECTS, SECTIONS, type ImportReport, type Section } from '@/lib/files/report';
import { warningsOf, withRest } from '@/lib/files/report-words';

const TONES: Record<(typeof EFFECTS)[number], Tone> = { removed: 'danger', changed: 'warn', added: 'neutral' };

export function Changes({ report }: { report: ImportReport }): ReactNode {
  return (
    <div className="divide-y rounded-lg border">
      {SECTIONS.map((name) => (
        <ChangedFacts key={name} name={name} section={report[name]} />
      ))}
    </div>
  );
}

function ChangedFacts({ name, section }: { name: (typeof SECTIONS)[number]; section: Section }): ReactNode {
  const effects = EFFECTS.filter((effect) => section[effect].total > 0);
  const rest = effects.reduce((sum, effect) => sum + section[effect].total - section[effect].items.length, 0);
  const title = <span className="flex-1 font-medium">{sentenceCase(name)}</span>;
  if (effects.length === 0) {
    return (
      <div className="flex h-9 items-center pr-3 pl-9">
        {title}
        <span className="text-xs text-muted">No change</span>
      </div>
    );
  }
  return (
    <details aria-label={sentenceCase(name)} className="group">
      <summary className="flex h-9 cursor-pointer items-center gap-2 px-3">
        <ChevronRight aria-hidden className="text-faint group-open:rotate-90" />
        {title}
        {effects.map((effect) => (
          <Badge key={effect} tone={TONES[effect]}>
            {formatCount(section[effect].total)} {effect}
          </Badge>
        ))}
      </summary>
      <ul className="pr-3 pb-2 pl-9">
        {effects.flatMap((effect) =>
          section[effect].items.map(({ note, ...named }, index) => (
            <li
              key={`${effect} ${index}`}
              className="grid min-h-7 grid-cols-[4rem_minmax(0,2fr)_minmax(0,3fr)] items-center gap-3"
            >
              <span className={effect === 'removed' ? 'text-xs font-medium text-danger' : 'text-xs text-muted'}>
                {sentenceCase(effect)}
              </span>
              {name === 'objects' || name === 'grants' ? (
                <ObjectName object={named} />
              ) : (
                <PrincipalName principal={named} />
              )}
              <span className="text-muted wrap-anywhere">{note}</span>
            </li>
          )),
        )}
        {rest > 0 && <li className="py-1 text-xs text-muted">and {formatCount(rest)} more</li>}
      </ul>
    </details>
  );
}

export function Warnings({ report }: { report: ImportReport }): ReactNode {
  return (
    <>
      {warningsOf(report).map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {report.skipped.total > 0 && (
        <Notice>
          {withRest(report.skipped).map((line, index) => (
            <p key={index}>{line}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
