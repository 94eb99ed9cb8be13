import { contextOf } from '@/lib/evaluator/context';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { lookUp, requirePrincipal } from '@/lib/evaluator/names';
import { placeNamed, type Place } from '@/lib/evaluator/place';
import { reach } from '@/lib/evaluator/reach';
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
  return subjectNamed(state, user).canAt('SELECT', placeNamed(state, { kind: 'TABLE', name: table }) as Place);
}

export function ourWhoCan(state: State, table: string): Principal[] {
  return whoCan(contextOf(state, NOW), 'SELECT', tableNamed(state, table));
}

export function ourReach(state: State, user: string): Securable[] {
  return reach(subjectNamed(state, user), 'SELECT');
}
