'use client';

import type { ComponentType, ReactNode } from 'react';
import { Warnings } from '@/components/access/impact';
import { plainRef } from '@/components/data/hrefs';
import { useConsoleQuery } from '@/components/data/queries';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { isKind, type Kind } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { About } from './sections/about';
import { Allowlist } from './sections/allowlist';
import { Columns } from './sections/columns';
import { Definition } from './sections/definition';
import { GovernedTags } from './sections/governed-tags';
import { Notebooks } from './sections/notebooks';
import { RelatedList, type ListSpec } from './sections/related-list';
import * as lists from './sections/related-lists';
import type { SectionProps } from './sections/section-props';
import { Versions } from './sections/versions';

type SectionSpec = ComponentType<SectionProps> | ListSpec;

const VIEW = [Definition, lists.SOURCES, Columns];
const ROUTINE = [Definition, lists.SOURCES];
const STREAMING_TABLE = [Columns, ...ROUTINE];

/** What a kind's page shows below its comment and details, if anything. */
const SECTIONS: Partial<Record<Kind, readonly SectionSpec[]>> = {
  METASTORE: [GovernedTags, Allowlist],
  CATALOG: [lists.SCHEMAS],
  SCHEMA: [lists.CONTENTS],
  TABLE: [Columns],
  VIEW,
  'MATERIALIZED VIEW': VIEW,
  'METRIC VIEW': VIEW,
  FUNCTION: ROUTINE,
  PROCEDURE: ROUTINE,
  MODEL: [Versions],
  'STORAGE CREDENTIAL': [lists.ON_STORAGE_CREDENTIAL],
  'SERVICE CREDENTIAL': [lists.ON_SERVICE_CREDENTIAL],
  'EXTERNAL LOCATION': [lists.ON_PATH],
  'EXTERNAL METADATA': [lists.UPSTREAM, lists.DOWNSTREAM],
  CONNECTION: [lists.FOREIGN_CATALOGS],
  SHARE: [lists.SHARE_ASSETS, lists.RECIPIENTS],
  RECIPIENT: [lists.SHARES, lists.READABLE],
  PROVIDER: [lists.MOUNTED_CATALOGS],
  'CLEAN ROOM': [lists.CLEAN_ROOM_ASSETS, Notebooks],
};

function Unrecognised({ overview }: SectionProps): ReactNode {
  return (
    <Notice>
      An import brought this {overview.kind.toLowerCase()}, a kind that Grantline does not know. It is kept with its
      grants, which give nothing here.
    </Notice>
  );
}

function sectionsOf({ kind, subtype }: SectionProps['overview']): readonly SectionSpec[] {
  if (!isKind(kind)) return [Unrecognised];
  return subtype === 'STREAMING' ? STREAMING_TABLE : (SECTIONS[kind] ?? []);
}

export function Overview({ object }: { object: ObjectRef }): ReactNode {
  return (
    <QueryState query={useConsoleQuery('overview', plainRef(object))}>
      {(overview) => (
        <div key={`${overview.kind} ${overview.name}`} className="@container flex flex-col gap-6">
          <Warnings warnings={overview.caveats} />
          <About overview={overview} />
          {sectionsOf(overview).map((Spec, index) =>
            'relation' in Spec ? (
              <RelatedList key={index} spec={Spec} overview={overview} />
            ) : (
              <Spec key={index} overview={overview} />
            ),
          )}
        </div>
      )}
    </QueryState>
  );
}
