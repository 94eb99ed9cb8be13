import type { ReactNode } from 'react';
import { Checkbox } from '@/components/ui/field';
import type { Preview } from '@/lib/access/preview';
import { inWords } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';

interface OfferProps {
  missing: Preview['missingGrants'];
  accepted: boolean;
  onChange: (accepted: boolean) => void;
}

/** Never ticked beforehand: a USE privilege can also wake grants that lay dormant. */
export function MissingGrantsOffer({ missing, accepted, onChange }: OfferProps): ReactNode {
  if (missing.length === 0) return null;
  const inOneList = (grants: OfferProps['missing']): string =>
    listInWords([
      ...new Set(grants.map(({ command }) => `${command.privileges.join(', ')} on ${inWords(command.object)}`)),
    ]);
  const possible = missing.filter(({ refusal }) => !refusal);
  const refused = missing.filter(({ refusal }) => refusal);
  return (
    <div className="flex flex-col gap-1.5 rounded-md border border-accent/30 bg-accent-soft px-3 py-2">
      {possible.length > 0 && (
        <Checkbox
          label={<span className="font-medium">Also grant what is missing</span>}
          hint={`${inOneList(possible)}.`}
          checked={accepted}
          onChange={onChange}
        />
      )}
      {refused.length > 0 && (
        <p className="text-xs wrap-anywhere text-muted">
          Someone else must grant {inOneList(refused)}. {refused[0]?.refusal}
        </p>
      )}
    </div>
  );
}
