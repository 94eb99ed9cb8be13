'use client';

import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { ObjectPicker, PrincipalByName } from '@/components/search/pickers';
import { Field, Select } from '@/components/ui/field';
import { PRIVILEGES } from '@/lib/evaluator/privileges';
import { useAccessQuestion } from './question';

const SINGLE_PRIVILEGES = PRIVILEGES.filter((privilege) => privilege !== 'ALL PRIVILEGES').sort();

/** Left empty, it means the viewer, unless `placeholder` says otherwise. */
export function PrincipalField({ placeholder }: { placeholder?: string }): ReactNode {
  const { name } = useSession();
  const { principal, ask } = useAccessQuestion();
  return (
    <PrincipalByName
      label="Principal"
      placeholder={placeholder ?? `You (${name})`}
      name={principal ?? null}
      onChange={(picked) => ask({ principal: picked })}
    />
  );
}

export function ObjectField({ placeholder }: { placeholder?: string }): ReactNode {
  const { object, ask } = useAccessQuestion();
  return (
    <ObjectPicker
      single
      label="Object"
      placeholder={placeholder}
      value={object ? [object] : []}
      onChange={([picked]) => ask({ kind: picked?.kind ?? null, name: picked?.name || null })}
    />
  );
}

interface PrivilegeFieldProps {
  value: string;
  options?: readonly string[];
}

/** A value that is not on offer stays in view, so that the field never shows another question than the one asked. */
export function PrivilegeField({ value, options = SINGLE_PRIVILEGES }: PrivilegeFieldProps): ReactNode {
  const { ask } = useAccessQuestion();
  return (
    <Field label="Privilege">
      <Select value={value} onChange={({ target }) => ask({ privilege: target.value })}>
        {(options.includes(value) ? options : [value, ...options]).map((option) => (
          <option key={option}>{option}</option>
        ))}
      </Select>
    </Field>
  );
}
