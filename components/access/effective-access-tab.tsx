'use client';

import { UserSearch, Users } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Exposure } from '@/components/answers/exposure';
import { verbOf } from '@/components/catalog/own-access';
import { CsvLink } from '@/components/data/csv-link';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { useFilter } from '@/components/data/url-state';
import { Segmented } from '@/components/objects/segmented';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted, formatCount } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import type { ObjectSummary } from '@/lib/catalog/object';
import { Warnings } from './impact';
import { Matrix } from './matrix';
import { useWhy } from './use-why';

const WHO = parseAsStringLiteral(['all', 'readers']).withDefault('all');

function withCount(label: string, count: number | null | undefined): string {
  return typeof count === 'number' ? `${label} ${formatCount(count)}` : label;
}

export function EffectiveAccessTab({ object }: { object: ObjectSummary }): ReactNode {
  const why = useWhy();
  const filter = useFilter();
  const [who, setWho] = useQueryState('who', WHO);
  const readersOnly = who === 'readers' && object.dataPrivilege !== null;
  const input = { ...plainRef(object), filter: filter.text, who };
  const include = readersOnly && object.canReadMetadata ? 'routes' : undefined;
  const query = usePagedQuery('effectiveAccess', { ...input, include }, { keepPrevious: true });
  const data = query.error ? undefined : query.data;
  const verb = verbOf(object);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center justify-end gap-2">
        {object.canReadMetadata && (
          <>
            <FilterInput label="Filter people" className="w-40 xl:w-64" {...filter.input} />
            <div className="flex-1 whitespace-nowrap text-muted">
              {object.dataPrivilege ? (
                <Segmented
                  label="Show"
                  value={who}
                  onChange={(picked) => void setWho(picked)}
                  options={[
                    { value: 'all', label: withCount('All', data?.counts?.holders) },
                    { value: 'readers', label: withCount(`Can ${verb}`, data?.counts?.readers) },
                  ]}
                />
              ) : (
                data && counted(data.total, 'principal')
              )}
            </div>
            <Button icon={UserSearch} onClick={() => why.open({ subject: null, privilege: null })}>
              Check anyone
            </Button>
          </>
        )}
        <CsvLink name="effectiveAccess" input={input} />
      </div>
      {data?.limited && <Notice>You see only your own access. Seeing everyone’s takes READ METADATA.</Notice>}
      {data && <Warnings warnings={data.caveats} />}
      <QueryState
        query={query}
        filter={filter.text}
        empty={
          <EmptyState icon={Users} title={readersOnly ? `Nobody can ${verb} this` : 'Nobody holds a privilege here'}>
            A grant to a user, or to a group with members, will show here.
          </EmptyState>
        }
      >
        {(access) => <Matrix access={access} object={object} />}
      </QueryState>
      {object.canReadMetadata && (
        <div className="mt-3 flex flex-col gap-6">
          {object.dataPrivilege && <Exposure object={object} by="indirect" filter={filter.text} />}
          <Exposure object={object} by="self-grant" filter={filter.text} />
        </div>
      )}
    </div>
  );
}
