import { requireAskable, requireSinglePrivilege } from '@/lib/evaluator/applicability';
import { explain } from '@/lib/evaluator/explain';
import type { Securable } from '@/lib/evaluator/facts';
import {
  fullName,
  inSql,
  inWords,
  lookUp,
  lookUpPrincipal,
  refOf,
  requirePrincipal,
  type ObjectRef,
} from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import { sqlSpelling, type Privilege } from '@/lib/evaluator/privileges';
import { reach } from '@/lib/evaluator/reach/reach';
import { recipientReads } from '@/lib/evaluator/sharing';
import { Subject } from '@/lib/evaluator/subject';
import type { Viewer } from '@/lib/evaluator/viewer';
import { whoCan } from '@/lib/evaluator/who-can';
import { partsOfValue } from '@/lib/sql/literals';
import { parseQuestion, parseSecurable } from '@/lib/sql/parse';
import { listDifference } from './differences';
import type { Step, StepOf } from './schema';

export type Question = Exclude<Step, StepOf<'run' | 'clock'>>;

/** What is wrong, or undefined when the answer is as expected. */
type Problem = string | undefined;

/** How many of the people in a wrong `whoCan` get an explanation. */
const MAX_EXPLAINED = 5;

/** `viewer` sees everything. An object that does not exist is an error, so a misspelt `cannot` never passes. */
export function checkQuestion(viewer: Viewer, step: Question): Problem {
  if ('can' in step) return checkCan(viewer, step);
  if ('cannot' in step) return checkCannot(viewer, step);
  if ('whoCan' in step) return checkWhoCan(viewer, step);
  if ('reaches' in step) return checkReach(viewer, step);
  if ('sees' in step) return checkSight(viewer, step.who, step.sees, true);
  if ('cannotSee' in step) return checkSight(viewer, step.who, step.cannotSee, false);
  if ('reads' in step) return checkRecipient(viewer, step.recipient, step.reads, true);
  return checkRecipient(viewer, step.recipient, step.cannotRead, false);
}

function asked(viewer: Viewer, question: string): [Privilege, Securable] {
  const { privilege, object: ref } = parseQuestion(question);
  const object = viewer.find(ref);
  return [requireAskable(viewer.state, placeOf(viewer.state, object), privilege), object];
}

function checkCan(viewer: Viewer, { who, can }: StepOf<'can'>): Problem {
  const { allowed, summary } = explain(viewer, requirePrincipal(viewer.state, who), ...asked(viewer, can));
  return allowed ? undefined : `Expected yes. ${summary}`;
}

function checkCannot(viewer: Viewer, { who, cannot, missing, because }: StepOf<'cannot'>): Problem {
  const { state } = viewer;
  const { allowed, summary, reasons } = explain(viewer, requirePrincipal(state, who), ...asked(viewer, cannot));
  if (allowed) return `Expected no. ${summary}`;
  const spelled = (privilege: string, ref: ObjectRef): string => {
    const object = lookUp(state, ref);
    return `${privilege} ON ${inSql(object ? refOf(state, object) : ref)}`;
  };
  const lacking = reasons.flatMap((reason) => (reason.code === 'MISSING' ? spelled(reason.privilege, reason) : []));
  const expected = missing?.map(parseQuestion).map(({ privilege, object }) => spelled(privilege, object));
  const codes = reasons.map(({ code }) => code);
  const difference = (expected && listDifference(expected, lacking)) ?? (because && listDifference(because, codes));
  return difference && `The reasons differ. ${difference}\n${summary}`;
}

function checkWhoCan(viewer: Viewer, step: StepOf<'whoCan'>): Problem {
  const { state } = viewer;
  const [privilege, object] = asked(viewer, step.whoCan);
  const expected = new Set(step.are.map((name) => lookUpPrincipal(state, name)?.name ?? name));
  const actual = new Set(whoCan(viewer.context, privilege, object).map(({ name }) => name));
  const difference = listDifference([...expected], [...actual]);
  const explanations = [...expected, ...actual]
    .filter((name) => expected.has(name) !== actual.has(name))
    .flatMap((name) => lookUpPrincipal(state, name) ?? [])
    .slice(0, MAX_EXPLAINED)
    .map((principal) => explain(viewer, principal, privilege, object).summary);
  return difference && [difference, ...explanations].join('\n');
}

function checkReach({ context, state }: Viewer, { who, reaches, are }: StepOf<'reaches'>): Problem {
  const reached = reach(
    new Subject(context, requirePrincipal(state, who)),
    requireSinglePrivilege(sqlSpelling(reaches)),
  );
  return listDifference(
    are.map((name) => partsOfValue(name).join('.').toLowerCase()),
    reached.map((object) => fullName(state, object)),
  );
}

function checkSight(viewer: Viewer, who: string, securable: string, expected: boolean): Problem {
  const object = viewer.find(parseSecurable(securable));
  const sees = new Subject(viewer.context, requirePrincipal(viewer.state, who)).sees(object);
  return sees === expected
    ? undefined
    : `${who} ${sees ? 'sees' : 'does not see'} ${inWords(refOf(viewer.state, object))}.`;
}

function checkRecipient(viewer: Viewer, name: string, securable: string, expected: boolean): Problem {
  const asset = viewer.find(parseSecurable(securable));
  const reads = recipientReads(viewer.context, viewer.find({ kind: 'RECIPIENT', name }), asset);
  return reads === expected
    ? undefined
    : `Recipient ${name} ${reads ? 'can' : 'cannot'} read ${inWords(refOf(viewer.state, asset))}.`;
}
