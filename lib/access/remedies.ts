import type { z } from 'zod';
import { grantorsOf } from '@/lib/evaluator/approval';
import { explain, type Fix } from '@/lib/evaluator/explain';
import { inWords } from '@/lib/evaluator/names';
import type { Reader } from '@/lib/gate/gate';
import { timedQuestion } from '@/lib/history/past';
import type { Cell } from '@/lib/questions/question';
import { checkInput, resolveCheck } from './check';
import { groupOptions, type GroupOption } from './group-options';
import { removals, type Removal } from './removals';

const MAX_GRANTORS = 10;

export interface Remedies {
  allowed: boolean;
  summary: string;
  /** For no: the fewest and narrowest grants, and who may make each. Empty where no grant would do. */
  grants: (Fix['grants'][number] & { grantors: string[] })[];
  sql: string | null;
  /** For no: the groups that would do instead, least extra access first. */
  groups: GroupOption[];
  /** For yes: the ways to take it away, fewest others hit first. */
  removals: Removal[];
  /** Removals are shown, and what they hit is counted, only where the caller may read the metadata. */
  limited: boolean;
}

async function remediesFor({ viewer }: Reader, input: z.output<typeof checkInput>): Promise<Remedies> {
  const asked = resolveCheck(viewer, input);
  const { allowed, summary, fix } = explain(viewer, asked.principal, asked.privilege, asked.place.object);
  const grantors = ({ object, privilege }: Fix['grants'][number]): string[] =>
    grantorsOf(viewer.context, viewer.find(object), privilege, MAX_GRANTORS).map(({ name }) => name);
  return {
    allowed,
    summary,
    grants: fix?.grants.map((grant) => ({ ...grant, grantors: grantors(grant) })) ?? [],
    sql: fix?.sql ?? null,
    groups: fix ? await groupOptions(viewer, asked.principal, [asked.privilege], asked.place) : [],
    removals: allowed && viewer.readsMetadata(asked.place.object) ? await removals(viewer, asked) : [],
    limited: !viewer.hasFullView,
  };
}

/** How to turn a no into a yes, or a yes into a no. */
export const remediesQuestion = timedQuestion({
  input: checkInput,
  run: remediesFor,
  table: ({ grants, groups, removals: ways }) => ({
    columns: ['way', 'what', 'who may', 'extra access', 'others who lose'],
    rows: [
      ...grants.map((grant): Cell[] => [
        'grant',
        `${grant.privilege} on ${inWords(grant.object)}`,
        grant.grantors.join(', '),
        null,
        null,
      ]),
      ...groups.map(({ name, extraAccess }): Cell[] => ['join', name, 'an account admin', extraAccess, null]),
      ...ways.map(({ steps, othersLosing }): Cell[] => ['remove', steps.join('; '), null, null, othersLosing.total]),
    ],
  }),
});
