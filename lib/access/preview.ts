import { z } from 'zod';
import type { Draft } from '@/lib/commands/draft';
import type { CommandOf } from '@/lib/commands/schema';
import { refusalToGrant, type Refusal } from '@/lib/evaluator/authority';
import { contextOf } from '@/lib/evaluator/context';
import { fail } from '@/lib/evaluator/errors';
import type { Grant, Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { inWords, refOf } from '@/lib/evaluator/names';
import { Viewer } from '@/lib/evaluator/viewer';
import {
  addedGrants,
  awakening,
  breakage,
  dormantGrant,
  type DormantGrant,
  dormantWarning,
  idleRevoke,
  lockouts,
  outlastedGrant,
  rebindings,
  type Revocation,
  wakeTest,
  type Warning,
} from '@/lib/evaluator/warnings';
import { pageFields, type PageRequest } from '@/lib/paging';
import { toCsv } from '@/lib/questions/question';
import { impactTable, surveyImpact, type Survey } from './survey';
import { MAX_LISTED } from './tally';

export type { ImpactItem as PreviewItem } from './tally';

const MAX_WOKEN_NAMED = 3;

/** To spread into the input of a dry run: which page of the impact's detail it gives, or all of it as CSV. */
export const detailFields = { ...pageFields, csv: z.boolean().optional() };
export type DetailRequest = z.output<z.ZodObject<typeof detailFields>>;

export interface Preview extends Survey {
  warnings: Warning[];
  /** The grants, mostly of USE, that the new ones need in order to work, and why the actor may not add each. */
  missingGrants: { command: CommandOf<'grant'>; refusal: Refusal }[];
  /** How many facts would change. */
  changes: number;
  /** The whole detail, when that was asked for. */
  csv?: string;
}

/** Runs a survey for the part of the detail that was asked for. */
export async function withDetail(
  request: DetailRequest | undefined,
  survey: (detail?: PageRequest) => Promise<Survey>,
): Promise<Survey & Pick<Preview, 'csv'>> {
  if (!request?.csv) return survey(request);
  const { detail, ...rest } = await survey({ limit: Infinity });
  return { ...rest, detail: { ...detail, items: [] }, csv: toCsv(impactTable(detail.items)) };
}

/** What the draft would do to effective access. Call it inside the plan, after the commands. */
export async function previewOf(draft: Draft, request?: DetailRequest): Promise<Preview> {
  const actor = draft.before.principal(draft.actor.principalId as number);
  // Access counts from wherever it can be used, so the workspace that the change is made from does not narrow it.
  const before = new Viewer(contextOf(draft.before, draft.now), actor);
  const after = new Viewer(
    contextOf(draft.state, draft.now),
    draft.state.principals.get(actor.id) ?? { ...actor, active: false },
  );
  const changes = draft.changes();
  const added = addedGrants(changes);

  const isWoken = wakeTest(after, added);
  const woken = { names: [] as string[], total: 0 };
  const lessManaged = new Set<Securable>();
  const survey = await withDetail(request, (detail) =>
    surveyImpact(before, after, changes, {
      detail,
      onDifference(objects, { privilege, gaining, losing }) {
        if (lessManaged.size < MAX_LISTED && losing.size > 0)
          for (const object of objects.slice(0, MAX_LISTED - lessManaged.size)) lessManaged.add(object);
        const [first] = objects as [Securable];
        const is = after.state.securables.get(first.id);
        if (!is || gaining.size === 0 || !before.state.securables.get(is.id) || !isWoken(is, privilege)) return;
        woken.total += objects.length;
        for (const { id } of objects.slice(0, MAX_WOKEN_NAMED - woken.names.length))
          woken.names.push(`${privilege} on ${inWords(refOf(after.state, after.state.securable(id)))}`);
      },
    }),
  );
  const grants = added.slice(0, MAX_LISTED);
  // Revoking and granting again is how an end is changed.
  const revokes = draft.revokes.slice(0, MAX_LISTED).filter((each) => !grants.some((grant) => undoes(grant, each)));
  const dormant = dormantAmong(after, grants);
  return {
    ...survey,
    warnings: [
      ...lockouts(before, after, [...lessManaged]),
      ...breakage(survey.broken),
      ...rebindings(before, after, changes),
      ...revokes.flatMap((revocation) => idleRevoke(before, after, revocation) ?? []),
      ...grants.flatMap((grant) => outlastedGrant(after, grant) ?? []),
      ...dormant.warnings,
      ...awakening(woken.names, woken.total),
    ],
    missingGrants: dormant.missingGrants,
    changes: changes.length,
  };
}

function undoes(grant: Grant, { securableId, granteeId, privilege }: Revocation): boolean {
  return grant.securableId === securableId && grant.granteeId === granteeId && grant.privilege === privilege;
}

/** `CONFLICT` unless the draft does what the preview with this digest showed. */
export async function requireImpact(draft: Draft, digest: string): Promise<void> {
  requireDigest(await previewOf(draft), digest);
}

export function requireDigest(preview: Preview, shown: string): void {
  if (preview.digest === shown) return;
  fail(
    'CONFLICT',
    'Something has changed since the preview, and so has the impact. Nothing was saved: look at the new one.',
  );
}

function dormantAmong(viewer: Viewer, grants: readonly Grant[]): Pick<Preview, 'warnings' | 'missingGrants'> {
  const alike = new Map<string, { privileges: string[]; words: DormantGrant['words'] }>();
  const missingGrants = new Map<string, Preview['missingGrants'][number]>();
  for (const grant of grants) {
    const dormant = dormantGrant(viewer, grant);
    if (!dormant) continue;
    const { words } = dormant;
    memo(alike, JSON.stringify(words), () => ({ privileges: [], words })).privileges.push(grant.privilege);
    for (const { place, privilege } of dormant.missing) {
      const object = refOf(viewer.state, place.object);
      const until = grant.expiresAt ?? undefined;
      const command: CommandOf<'grant'> = {
        type: 'grant',
        object,
        privileges: [privilege],
        grantee: dormant.grantee.name,
        until,
      };
      missingGrants.set(JSON.stringify(command), { command, refusal: refusalToGrant(viewer, place.object, privilege) });
    }
  }
  const warnings = [...alike.values()].map(({ privileges, words }) => dormantWarning(privileges, words));
  return { warnings, missingGrants: [...missingGrants.values()] };
}
