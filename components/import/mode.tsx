import type { ReactNode } from 'react';
import { Checkbox } from '@/components/ui/field';
import type { PruneScope } from '@/lib/commands/import/prune';

interface ModeProps {
  prune: PruneScope | undefined;
  onChange: (prune: PruneScope | undefined) => void;
}

export function Mode({ prune, onChange }: ModeProps): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <Checkbox
        label="Also remove what the files lack"
        hint="Only on the objects whose grants they list, and in the groups whose members they list. Every loss is shown first."
        checked={prune !== undefined}
        onChange={(checked) => onChange(checked ? 'named' : undefined)}
      />
      {prune && (
        <div className="pl-6">
          <Checkbox
            label="These files are whole for each catalog that they name"
            hint="Then an object there that they do not mention loses its grants, and one that a listing of objects lacks is dropped."
            checked={prune === 'catalogs'}
            onChange={(checked) => onChange(checked ? 'catalogs' : 'named')}
          />
        </div>
      )}
    </div>
  );
}
