'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { Checkbox } from '@/components/ui/field';
import type { Preset } from '@/lib/evaluator/presets';
import { type Privilege, PRIVILEGE_DESCRIPTIONS } from '@/lib/evaluator/privileges';
import { groupPrivileges } from './privilege-groups';

interface PrivilegePickerProps {
  offered: readonly Privilege[];
  /** Why a privilege cannot be picked. */
  refusalOf?: (privilege: Privilege) => string | null | undefined;
  presets: readonly Preset[];
  value: readonly Privilege[];
  onChange: (value: Privilege[]) => void;
  /** Keeps the full list behind a disclosure, for people who mostly want a preset. */
  folded?: boolean;
}

export function PrivilegePicker({
  offered,
  refusalOf,
  presets,
  value,
  onChange,
  folded,
}: PrivilegePickerProps): ReactNode {
  const list = (
    <div className="flex flex-col divide-y rounded-lg border">
      {groupPrivileges(offered).map(({ title, privileges }) => (
        <div key={title} role="group" aria-label={title} className="flex gap-x-3 gap-y-1 px-3 py-2 max-sm:flex-col">
          <span aria-hidden className="w-16 shrink-0 text-xs/5 font-medium text-faint">
            {title}
          </span>
          <div className="flex min-w-0 flex-1 flex-col gap-1.5">
            {privileges.map((privilege) => (
              <Checkbox
                key={privilege}
                label={<span className="font-mono text-xs font-medium">{privilege}</span>}
                hint={refusalOf?.(privilege) ?? PRIVILEGE_DESCRIPTIONS[privilege]}
                disabled={Boolean(refusalOf?.(privilege))}
                checked={value.includes(privilege)}
                onChange={(checked) =>
                  onChange(checked ? [...value, privilege] : value.filter((other) => other !== privilege))
                }
              />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
  return (
    <div role="group" aria-label="Privileges" className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-center gap-1.5">
        <span aria-hidden className="mr-auto font-medium">
          Privileges
        </span>
        {presets.map(({ name, description, privileges }) => {
          const picks = privileges.filter((privilege) => offered.includes(privilege) && !refusalOf?.(privilege));
          const isPicked = picks.length === value.length && picks.every((privilege) => value.includes(privilege));
          return (
            picks.length > 0 && (
              <Button
                key={name}
                size="sm"
                title={description}
                aria-pressed={isPicked}
                className={clsx(isPicked && 'border-accent! bg-accent-soft! text-accent!')}
                onClick={() => onChange(picks)}
              >
                {name}
              </Button>
            )
          );
        })}
      </div>
      {folded && value.length > 0 && (
        <ul aria-label="Chosen" className="flex flex-wrap gap-1">
          {value.map((privilege) => (
            <li key={privilege} className="flex">
              <Chip mono>{privilege}</Chip>
            </li>
          ))}
        </ul>
      )}
      {folded ? (
        <details>
          <summary className="py-0.5 text-muted">Choose privileges one by one</summary>
          <div className="pt-1.5">{list}</div>
        </details>
      ) : (
        list
      )}
    </div>
  );
}
