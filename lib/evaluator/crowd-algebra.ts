import { NOBODY, type Census, type Crowd } from './census';
import type { State } from './state/state';

/** Objects are mostly asked about in the order of the tree, so the crowds of earlier containers can go. */
const MOST_KEPT = 64;

/** A crowd that must not be changed, with a name that no crowd of other people has. */
export interface Term {
  readonly crowd: Crowd;
  readonly name: number;
}

export const NO_TERM: Term = { crowd: NOBODY, name: 0 };

/**
 * Unions and intersections over one census, each worked out once. They are known by what they are made of, so that both
 * sides of a change, and containers that are granted alike, share them.
 */
export class CrowdAlgebra {
  readonly active: Term;
  private readonly kept = new Map<string, Term>();
  private lastName = 0;

  constructor(readonly census: Census) {
    this.active = { crowd: census.active, name: ++this.lastName };
  }

  widened(state: State, others: Term, holderIds: readonly number[], workspaceId: number): Term {
    if (holderIds.length === 0) return others;
    return this.keep(`${others.name} or ${holderIds.join()} in ${workspaceId}`, () => {
      const crowd = others === NO_TERM ? this.census.roster.nobody() : others.crowd.clone();
      for (const id of holderIds) this.census.addHolder(state, crowd, id, workspaceId);
      return crowd;
    });
  }

  inBoth(a: Term, b: Term): Term {
    if (a === NO_TERM || b === NO_TERM) return NO_TERM;
    return this.keep(`${a.name} and ${b.name}`, () => a.crowd.new_intersection(b.crowd));
  }

  private keep(key: string, find: () => Crowd): Term {
    let term = this.kept.get(key);
    if (term) this.kept.delete(key);
    else term = { crowd: find(), name: ++this.lastName };
    // A map keeps the order of its entries, so the first is the one that has gone longest unused.
    this.kept.set(key, term);
    if (this.kept.size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value as string);
    return term;
  }
}
