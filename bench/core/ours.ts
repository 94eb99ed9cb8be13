import { contextOf, type Context } from '@/lib/evaluator/context';
import { METASTORE_ID, type Principal, type Securable } from '@/lib/evaluator/facts';
import { lookUp, requirePrincipal } from '@/lib/evaluator/names';
import { placeNamed, type Place } from '@/lib/evaluator/place';
import { reach, reachInRuns, type Run } from '@/lib/evaluator/reach/reach';
import type { State } from '@/lib/evaluator/state/state';
import { Subject } from '@/lib/evaluator/subject';
import { whoCan } from '@/lib/evaluator/who-can';

const NOW = Date.UTC(2030, 0, 1);

/** What a request starts from. */
export function newRequest(state: State): Context {
  return contextOf(state.fork(), NOW);
}

/** The same facts, without what the evaluator keeps of objects and grants until one changes. */
export function afterChange(state: State): State {
  const changed = state.fork();
  const metastore = state.securable(METASTORE_ID);
  changed.apply([{ type: 'securable', before: metastore, after: metastore }]);
  return changed;
}

function subjectNamed(context: Context, user: string): Subject {
  return new Subject(context, requirePrincipal(context.state, user));
}

export function ourCheck(context: Context, user: string, name: string): boolean {
  return subjectNamed(context, user).canAt('SELECT', placeNamed(context.state, { kind: 'TABLE', name }) as Place);
}

export function ourWhoCan(context: Context, name: string): Principal[] {
  return whoCan(context, 'SELECT', lookUp(context.state, { kind: 'TABLE', name }) as Securable);
}

export function ourReach(context: Context, user: string): Run[] {
  return reachInRuns(subjectNamed(context, user), 'SELECT');
}

export function ourJoinedReach(context: Context, user: string): Securable[] {
  return reach(subjectNamed(context, user), 'SELECT');
}
