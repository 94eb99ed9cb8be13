import { z } from 'zod';
import type { RequestPolicy } from '@/lib/commands/details';
import { askablePrivileges, requireAskableOfKind } from '@/lib/evaluator/applicability';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { kindsNamedBy } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import { presetsFor, type Preset } from '@/lib/evaluator/presets';
import type { Privilege } from '@/lib/evaluator/privileges';
import { widestShapeOf } from '@/lib/evaluator/shapes';
import type { Reader } from '@/lib/gate/gate';
import { objectFields } from '@/lib/questions/fields';
import { NO_POLICY, policyFor, readPolicies } from './policy';

export const requestOptionsInput = z.strictObject(objectFields);

export interface RequestOptions extends Pick<RequestPolicy, 'maxDays'> {
  /** When false, the rest follows from the kind and the form of the name alone. */
  visible: boolean;
  askable: Privilege[];
  presets: Preset[];
  /** Why nothing can have this kind and name. */
  problem: string | null;
  /** Durations count from the server's clock, which is the one that checks them against the policy. */
  now: number;
}

/** What the form offers. A hidden object and an absent one get the same answer. */
export async function requestOptions(reader: Reader, ref: ObjectRef): Promise<RequestOptions> {
  const viewer = fromAnywhere(reader.viewer);
  const { state, context } = viewer;
  const object = viewer.tryFind(ref);
  const shape = object ? placeOf(state, object).shape : widestShapeOf(kindsNamedBy(ref.kind)[0] ?? '');
  const policy = object ? policyFor(state, await readPolicies(reader.store.db, state, [object]), object) : NO_POLICY;
  const askable = askablePrivileges({ shape });
  return {
    visible: object !== undefined,
    askable,
    presets: presetsFor(shape),
    maxDays: policy.maxDays,
    problem: object ? null : problemWith(ref, askable[0]),
    now: context.now,
  };
}

function problemWith(ref: ObjectRef, privilege: Privilege = 'MANAGE'): string | null {
  try {
    requireAskableOfKind(ref, privilege);
    return null;
  } catch (error) {
    if (!isGrantlineError(error)) throw error;
    return error.code === 'INVALID' ? error.message : null;
  }
}
