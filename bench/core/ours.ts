import { sizeOf } from '@/lib/access/runs';
import { contextOf } from '@/lib/evaluator/context';
import type { Securable } from '@/lib/evaluator/facts';
import { lookUp, requirePrincipal } from '@/lib/evaluator/names';
import { reachInRuns } from '@/lib/evaluator/reach';
import type { State } from '@/lib/evaluator/state/state';
import { Subject } from '@/lib/evaluator/subject';
import { whoCan } from '@/lib/evaluator/who-can';

const NOW = Date.UTC(2030, 0, 1);

function subjectNamed(state: State, user: string): Subject {
  return new Subject(contextOf(state, NOW), requirePrincipal(state, user));
}

function tableNamed(state: State, name: string): Securable {
  return lookUp(state, { kind: 'TABLE', name }) as Securable;
}

export function ourCheck(state: State, user: string, table: string): boolean {
  return subjectNamed(state, user).can('SELECT', tableNamed(state, table));
}

export function ourWhoCan(state: State, table: string): number[] {
  return whoCan(contextOf(state, NOW), 'SELECT', tableNamed(state, table)).map(({ id }) => id);
}

export function ourReach(state: State, user: string): number[] {
  const runs = reachInRuns(subjectNamed(state, user), 'SELECT');
  const ids = new Array<number>(sizeOf(runs));
  let count = 0;
  for (const run of runs) for (let at = 0; at < run.length; at++) ids[count++] = (run[at] as Securable).id;
  return ids;
}
