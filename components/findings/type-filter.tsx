'use client';

import clsx from 'clsx';
import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { formatCount } from '@/components/ui/format';
import { FINDING_TITLES, FINDING_TYPES, type FindingType } from '@/lib/evaluator/findings/types';

interface TypeFilterProps {
  value: FindingType | null;
  /** Undefined while they are not known. */
  counts: Record<FindingType, number> | undefined;
  onChange: (type: FindingType | null) => void;
}

export function TypeFilter({ value, counts, onChange }: TypeFilterProps): ReactNode {
  const total = counts && FINDING_TYPES.reduce((sum, type) => sum + counts[type], 0);
  return (
    <RadioGroup.Root
      aria-label="Type"
      value={value ?? 'all'}
      onValueChange={(picked) => onChange(FINDING_TYPES.find((type) => type === picked) ?? null)}
      className="flex shrink-0 flex-col gap-px md:sticky md:top-5 md:w-52 xl:w-60"
    >
      <Choice value="all" label="All types" count={total} />
      {FINDING_TYPES.map((type) => (
        <Choice key={type} value={type} label={FINDING_TITLES[type]} count={counts?.[type]} />
      ))}
    </RadioGroup.Root>
  );
}

function Choice({ value, label, count }: { value: string; label: string; count: number | undefined }): ReactNode {
  return (
    <RadioGroup.Item
      value={value}
      className={clsx(
        'flex h-8 items-center justify-between gap-2 rounded-md px-2.5 text-left hover:bg-subtle',
        'data-[state=checked]:bg-accent-soft data-[state=checked]:font-medium data-[state=checked]:text-accent',
        count === 0 && 'text-muted',
      )}
    >
      <span className="truncate">{label}</span>{' '}
      <span className="text-xs tabular-nums">{count !== undefined && formatCount(count)}</span>
    </RadioGroup.Item>
  );
}
