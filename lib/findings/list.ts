import { z } from 'zod';
import type { Caveat } from '@/lib/evaluator/caveats';
import type { Finding } from '@/lib/evaluator/findings/finding';
import { findingFilter } from '@/lib/evaluator/findings/rules';
import { FINDING_TYPES, SEVERITIES, STATUSES, type FindingType, type Status } from '@/lib/evaluator/findings/types';
import { caveatsOfMirror } from '@/lib/evaluator/gaps';
import { fullName } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';
import { filterField, pageFields, pageOf, type Page } from '@/lib/paging';
import { question, timeCell } from '@/lib/questions/question';
import { currentRun, forEachPaced, type Listed } from './run';
import { statusOf, viewOf, type FindingView } from './view';

const findingsInput = z.strictObject({
  status: z.enum(STATUSES).default('open'),
  type: z.enum(FINDING_TYPES).optional(),
  severity: z.enum(SEVERITIES).optional(),
  /** Part of the name of the object or the principal. */
  filter: filterField,
  ...pageFields,
});

export interface Findings extends Page<FindingView> {
  revision: number;
  /** What each choice of type, or of status, would list with the other filters as they are. */
  counts: Record<FindingType | Status, number>;
  /** Only the objects whose metadata the caller may read are covered. */
  limited: boolean;
  caveats: Caveat[];
}

function mentions(state: State, { object, principal }: Finding, text: string): boolean {
  return fullName(state, object).includes(text) || (principal?.name.toLowerCase().includes(text) ?? false);
}

export function caveatsOf(state: State): Caveat[] {
  if (!state.sortedPrincipals().some(({ membersUnknown }) => membersUnknown)) return caveatsOfMirror(state);
  const message = 'The members of some groups were never imported, so findings about their grants may be missing.';
  return [{ code: 'UNKNOWN_MEMBERS', message }, ...caveatsOfMirror(state)];
}

async function listFindings(
  { viewer, state, store }: Reader,
  input: z.output<typeof findingsInput>,
): Promise<Findings> {
  const { listed } = await currentRun(store, state, viewer.context.now);
  const dismissals = new Map((await store.db.findingDismissal.findMany()).map((row) => [row.key, row]));
  const text = input.filter?.trim().toLowerCase();
  const known = findingFilter(viewer);
  const counts = Object.fromEntries([...FINDING_TYPES, ...STATUSES].map((each) => [each, 0])) as Findings['counts'];
  const matches: Listed[] = [];
  await forEachPaced(listed, ({ finding: whole, order }) => {
    if ((input.severity ?? whole.severity) !== whole.severity || (text && !mentions(state, whole, text))) return;
    const finding = known(whole);
    if (!finding) return;
    const status = statusOf(finding, dismissals.get(finding.key));
    const isOfType = (input.type ?? finding.type) === finding.type;
    if (isOfType) counts[status]++;
    if (status === input.status) counts[finding.type]++;
    if (isOfType && status === input.status) matches.push({ finding, order });
  });

  const { items: findings, ...page } = pageOf(
    matches,
    input,
    ({ order }) => order,
    ({ finding }) => finding,
  );
  const items: FindingView[] = [];
  await forEachPaced(findings, (finding) => items.push(viewOf(viewer, finding, dismissals.get(finding.key))));
  return {
    ...page,
    items,
    revision: state.revision,
    counts,
    limited: !viewer.hasFullView,
    caveats: caveatsOf(state),
  };
}

export const findingsQuestion = question({
  input: findingsInput,
  run: listFindings,
  table: ({ items }) => ({
    columns: [
      ...['key', 'type', 'severity', 'kind', 'name', 'principal', 'reason', 'caveats', 'fixes'],
      ...['status', 'dismissed_by', 'dismissed_at', 'dismissed_because'],
    ],
    rows: items.map(({ key, type, severity, object, principal, reason, caveats, fixes, status, dismissal }) => [
      ...[key, type, severity, object.kind, object.name, principal?.name, reason],
      caveats.map(({ message }) => message).join(' '),
      fixes.map(({ label }) => label).join('; '),
      ...[status, dismissal?.by, timeCell(dismissal?.at ?? null), dismissal?.reason],
    ]),
  }),
});
