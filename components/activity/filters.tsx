'use client';

import { parseAsString, parseAsStringLiteral, useQueryStates, type UseQueryStatesReturn } from 'nuqs';
import type { ReactNode } from 'react';
import type { QueryInput } from '@/components/data/queries';
import { ObjectPicker, PrincipalByName } from '@/components/search/pickers';
import { Field, Input, Select } from '@/components/ui/field';
import { DOOR_NAMES, DOORS } from '@/lib/history/doors';

const PARAMS = {
  actor: parseAsString,
  kind: parseAsString,
  name: parseAsString,
  principal: parseAsString,
  door: parseAsStringLiteral(DOORS),
  from: parseAsString,
  to: parseAsString,
};
type FilterState = UseQueryStatesReturn<typeof PARAMS>;

export function useActivityFilters(): FilterState {
  return useQueryStates(PARAMS, { history: 'push' });
}

/** The first instant of a day, or of a later one, in the reader's time zone, in which the entries' times are shown. */
function startOf(day: string | null, daysLater = 0): number | string | undefined {
  if (!day) return undefined;
  const start = new Date(`${day}T00:00`);
  // What is no date goes to the server as it is, to be refused in words.
  return Number.isNaN(start.getTime()) ? day : Math.max(0, start.setDate(start.getDate() + daysLater));
}

export function inputOf([{ from, to, ...rest }]: FilterState): QueryInput<'activity'> {
  const chosen = Object.entries(rest).filter(([, value]) => value);
  return { ...Object.fromEntries(chosen), from: startOf(from), before: startOf(to, 1) };
}

export function ActivityFilters({ state: [filters, set] }: { state: FilterState }): ReactNode {
  const { actor, kind, name, principal, door } = filters;
  return (
    <search aria-label="Filters" className="grid gap-3 sm:grid-cols-3 xl:grid-cols-[1fr_1fr_1fr_9rem_9rem_9rem]">
      <PrincipalByName
        placeholder="Anyone"
        label="Changed by"
        name={actor}
        onChange={(picked) => void set({ actor: picked })}
      />
      <ObjectPicker
        single
        label="Object"
        placeholder="Any object"
        value={kind ? [{ kind, name: name ?? '' }] : []}
        onChange={([picked]) => void set({ kind: picked?.kind ?? null, name: picked?.name || null })}
      />
      <PrincipalByName
        placeholder="Anyone"
        label="Principal affected"
        name={principal}
        onChange={(picked) => void set({ principal: picked })}
      />
      <Field label="Made through">
        <Select
          value={door ?? ''}
          onChange={({ target }) => void set({ door: DOORS.find((each) => each === target.value) ?? null })}
        >
          <option value="">Any</option>
          {DOORS.map((each) => (
            <option key={each} value={each}>
              {DOOR_NAMES[each]}
            </option>
          ))}
        </Select>
      </Field>
      {(['from', 'to'] as const).map((end) => (
        <Field key={end} label={end === 'from' ? 'From' : 'To'}>
          <Input
            type="date"
            max="9998-12-31"
            value={filters[end] ?? ''}
            // Each digit of a typed year is a change.
            onChange={({ target }) => void set({ [end]: target.value || null }, { history: 'replace' })}
          />
        </Field>
      ))}
    </search>
  );
}
