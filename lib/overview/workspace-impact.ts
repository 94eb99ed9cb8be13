import { withDetail, type DetailRequest, type Preview } from '@/lib/access/preview';
import { surveyImpact } from '@/lib/access/survey';
import type { Draft } from '@/lib/commands/draft';
import { contextOf } from '@/lib/evaluator/context';
import type { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import { breakage } from '@/lib/evaluator/warnings';

/**
 * What a draft's bindings would do to access from one workspace. The usual preview counts access from anywhere, and so misses
 * what an unbound workspace loses while another stays bound.
 */
export async function previewFrom(draft: Draft, workspace: string, request?: DetailRequest): Promise<Preview> {
  const actor = draft.before.principal(draft.actor.principalId as number);
  // What the actor may be told does not depend on whether that workspace reaches the objects.
  const told = new Viewer(contextOf(draft.before, draft.now), actor);
  const there = (state: State): Viewer => new Viewer(contextOf(state, draft.now, workspace), actor, { seesAll: true });
  const changes = draft.changes();
  const survey = await withDetail(request, (detail) =>
    surveyImpact(there(draft.before), there(draft.state), changes, {
      detail,
      // A share's recipients work in no workspace.
      within: (_, object) => object.kind !== 'SHARE' && told.seesAllGrantsOn(object),
    }),
  );
  return {
    ...survey,
    limited: !told.hasFullView,
    warnings: breakage(survey.broken),
    missingGrants: [],
    changes: changes.length,
  };
}
