import { z } from 'zod';
import type { CommandOf } from '@/lib/commands/schema';
import { requireAskable } from '@/lib/evaluator/applicability';
import { refusalToGrant, type Refusal } from '@/lib/evaluator/authority';
import { explain, type Explanation } from '@/lib/evaluator/explain';
import type { Principal } from '@/lib/evaluator/facts';
import { inWords, requirePrincipal } from '@/lib/evaluator/names';
import type { Place } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { timedQuestion, whenFields } from '@/lib/history/past';
import { objectFields, principalField, privilegeField } from '@/lib/questions/fields';
import type { Cell } from '@/lib/questions/question';

export const checkInput = z.strictObject({
  principal: principalField,
  privilege: privilegeField,
  ...objectFields,
  ...whenFields,
});

export interface Asked {
  principal: Principal;
  privilege: Privilege;
  place: Place;
}

export function resolveCheck(viewer: Viewer, input: z.output<typeof checkInput>): Asked {
  const place = viewer.findPlace(input);
  const name = input.principal ?? viewer.principal.name;
  viewer.requireMayAskAbout(name, place.object);
  return {
    principal: requirePrincipal(viewer.state, name),
    privilege: requireAskable(viewer.state, place, input.privilege),
    place,
  };
}

export interface Answer extends Explanation {
  principal: Pick<Principal, 'name' | 'kind'>;
  /** The fix as commands, and why the caller may not make it. */
  fixCommands: CommandOf<'grant'>[];
  fixRefusal: Refusal;
}

export function check({ viewer }: Reader, input: z.output<typeof checkInput>): Answer {
  const { principal, privilege, place } = resolveCheck(viewer, input);
  const explanation = explain(viewer, principal, privilege, place.object);
  const grants = explanation.fix?.grants ?? [];
  return {
    ...explanation,
    principal: { name: principal.name, kind: principal.kind },
    fixCommands: grants.map((grant) => ({
      type: 'grant',
      object: grant.object,
      privileges: [grant.privilege],
      grantee: principal.name,
    })),
    fixRefusal:
      grants.map((grant) => refusalToGrant(viewer, viewer.find(grant.object), grant.privilege)).find(Boolean) ?? null,
  };
}

export const checkQuestion = timedQuestion({
  input: checkInput,
  run: check,
  table: ({ allowed, requirements, reasons }) => ({
    columns: ['allowed', 'requirement', 'met', 'why'],
    rows: [
      ...requirements.map(({ privilege, object, met, routes }): Cell[] => [
        allowed,
        `${privilege} on ${inWords(object)}`,
        met,
        routes.map(({ sentence }) => sentence).join(' '),
      ]),
      ...reasons
        .filter(({ code }) => code !== 'MISSING')
        .map(({ code, message }): Cell[] => [allowed, code, false, message]),
    ],
  }),
});
