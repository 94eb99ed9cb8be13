import { z } from 'zod';
import { allowedValuesOf } from '@/lib/commands/governed-tags';
import { refusalToAdminister, refusalToAssign, type Refusal } from '@/lib/evaluator/authority';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { compareText } from '@/lib/evaluator/order';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, pageOf, type Page } from '@/lib/paging';

export const governedTagsInput = z.strictObject(pageFields);

export interface GovernedTagSummary {
  key: string;
  values: string[];
  /** Who has ASSIGN, as far as the caller may know. */
  assigners: { kind: PrincipalKind; name: string }[];
  refusalToAssign: Refusal;
}

export function listGovernedTags(
  { viewer, state }: Reader,
  input: z.infer<typeof governedTagsInput>,
): Page<GovernedTagSummary> & { limited: boolean; refusal: Refusal } {
  const limited = !viewer.seesDirectory;
  const tags = state.governedTags.values().sort((a, b) => compareText(a.key, b.key));
  const page = pageOf(
    tags,
    input,
    ({ key }) => key,
    (tag) => ({
      key: tag.key,
      values: allowedValuesOf(tag),
      assigners: Array.from(state.linksTo.at(tag.id), ({ fromId }) => state.principal(fromId))
        .filter(({ id }) => viewer.seesAssigner(id))
        .map(({ kind, name }) => ({ kind, name }))
        .sort((a, b) => compareText(a.name, b.name)),
      refusalToAssign: refusalToAssign(viewer, tag),
    }),
  );
  return { ...page, limited, refusal: refusalToEdit(viewer.state, 'governedTag') ?? refusalToAdminister(viewer) };
}
