'use client';

import { type ComponentProps, type ReactNode, useId } from 'react';
import { useConsoleQuery } from '@/components/data/queries';
import { useSettled } from '@/components/data/url-state';
import { Input } from '@/components/ui/field';

/** Takes any text, and suggests the full names of one kind that match it. */
export function NameInput({ kind, ...rest }: ComponentProps<'input'> & { kind: string; value: string }): ReactNode {
  const list = useId();
  const q = useSettled(rest.value.trim().slice(0, 1000));
  const { data } = useConsoleQuery(
    'search',
    { q, kinds: [kind], namesOnly: true, limit: 10 },
    { enabled: q !== '', keepPrevious: true },
  );
  return (
    <>
      <Input list={list} spellCheck={false} autoCapitalize="none" {...rest} />
      <datalist id={list}>{data?.items.map(({ name }) => name !== q && <option key={name} value={name} />)}</datalist>
    </>
  );
}
