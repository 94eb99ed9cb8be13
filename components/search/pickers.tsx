'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { useConsoleQuery } from '@/components/data/queries';
import { useSettled } from '@/components/data/url-state';
import { Badge } from '@/components/ui/chip';
import { Combobox } from '@/components/ui/combobox';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';

const LIMIT = 20;

interface PickerProps<Item> {
  label: string;
  hideLabel?: boolean;
  optional?: boolean;
  placeholder?: string;
  value: readonly Item[];
  onChange: (value: Item[]) => void;
  /** Holds at most one. */
  single?: boolean;
}

interface Typing {
  field: { text: string; onTextChange: (text: string) => void };
  sought: string;
  isBehind: boolean;
  inPast: boolean;
}

function useTyping(): Typing {
  const [text, onTextChange] = useState('');
  const sought = useSettled(text.trim(), 100);
  return { field: { text, onTextChange }, sought, isBehind: sought !== text.trim(), inPast: isPast(useLens()) };
}

function optionsOf<Item>(
  { data, error }: UseQueryResult<{ items: Item[]; next: string | null }>,
  { isBehind, inPast }: Typing,
): { items: Item[] | undefined; status?: string } {
  if (error) return { items: undefined, status: error.message };
  if (!data || isBehind) return { items: undefined, status: 'Searching…' };
  if (inPast) return { items: data.items, status: 'Only today’s names are offered.' };
  if (data.items.length === 0) return { items: [], status: 'No match' };
  return { items: data.items, status: data.next ? 'Type to narrow the list' : undefined };
}

export interface PickedPrincipal {
  name: string;
  kind: string;
  active?: boolean;
}

/** With `groupsOf`, it offers only the groups that this principal is in. */
export function PrincipalPicker({
  kind,
  groupsOf,
  ...props
}: PickerProps<PickedPrincipal> & { kind?: PrincipalKind; groupsOf?: string }): ReactNode {
  const typing = useTyping();
  const scope = { filter: typing.sought, limit: LIMIT };
  const all = useConsoleQuery('principals', { ...scope, kind }, { enabled: !groupsOf });
  const own = useConsoleQuery('groupsOf', { ...scope, name: groupsOf ?? '' }, { enabled: Boolean(groupsOf) });
  const options = optionsOf<PickedPrincipal>(groupsOf ? own : all, typing);
  // Someone who has been dropped since is in no list, so a name that nobody has today is taken as typed.
  const former = typing.inPast &&
    typing.sought &&
    options.items?.length === 0 && [{ name: typing.sought, kind: 'USER' }];
  return (
    <Combobox<PickedPrincipal>
      {...props}
      {...typing.field}
      {...options}
      {...(former && { items: former, status: 'Nobody has this name today. Type a former one in full.' })}
      placeholder={
        props.placeholder ?? (kind ? `Search ${kind.toLowerCase()}s` : 'Search users, groups and service principals')
      }
      describe={(principal) => ({
        key: principal.name,
        name: principal.name,
        content: (
          <>
            <PrincipalName principal={principal} />
            {principal.active === false && <Badge>Deactivated</Badge>}
          </>
        ),
      })}
    />
  );
}

interface PrincipalByNameProps {
  label: string;
  placeholder?: string;
  name: string | null;
  onChange: (name: string | null) => void;
}

/** For one principal of which only the name is kept, as in a URL. */
export function PrincipalByName({ name, onChange, ...props }: PrincipalByNameProps): ReactNode {
  const known = useConsoleQuery('principal', { name: name ?? '' }, { enabled: Boolean(name) }).data;
  return (
    <PrincipalPicker
      single
      {...props}
      value={name ? [{ name, kind: known?.kind ?? 'USER' }] : []}
      onChange={([picked]) => onChange(picked?.name ?? null)}
    />
  );
}

/** Kinds that lie directly in the metastore are listed at once. Any others are searched for by name. */
export function ObjectPicker({
  kinds,
  onChange,
  ...props
}: PickerProps<ObjectRef> & { kinds?: readonly string[] }): ReactNode {
  const typing = useTyping();
  const { sought } = typing;
  const isListed = kinds?.every((kind) => rulesOf(kind).parent === 'METASTORE') ?? false;
  const scope = { kinds: kinds && [...kinds], limit: LIMIT };
  const listed = useConsoleQuery('children', { ...scope, filter: sought }, { enabled: isListed });
  const found = useConsoleQuery(
    'search',
    { ...scope, q: sought, namesOnly: true },
    { enabled: !isListed && sought !== '' },
  );
  const options = isListed
    ? optionsOf(listed, typing)
    : typing.field.text.trim()
      ? optionsOf(found, typing)
      : { items: undefined, status: 'Type a name' };
  return (
    <Combobox<ObjectRef>
      {...props}
      {...typing.field}
      {...options}
      placeholder={props.placeholder ?? 'Search by name'}
      onChange={(objects) => onChange(objects.map(plainRef))}
      describe={(object) => ({
        key: `${object.kind} ${object.name}`,
        name: object.name,
        content: <ObjectName object={object} />,
      })}
    />
  );
}
