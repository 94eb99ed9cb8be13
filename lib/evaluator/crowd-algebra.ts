import { NOBODY, type Crowd, type Roster } from './census';

/** Objects are mostly asked about in the order of the tree, so the crowds of earlier containers can go. */
const MOST_RECENT = 64;

/** A crowd that must not be changed, with a name that no crowd of other people has. */
export interface Term {
  readonly crowd: Crowd;
  readonly name: number;
  /** Once it has been counted. */
  size: number | undefined;
}

export const NO_TERM: Term = { crowd: NOBODY, name: 0, size: 0 };

/**
 * Unions, intersections and differences over one roster, each worked out once. They are known by what they are made of,
 * so that both sides of a change, and containers that are granted alike, share them.
 */
export class CrowdAlgebra {
  private recent = new Map<string, Term>();
  private earlier?: Map<string, Term>;
  private lastName = 0;
  /** Room for the next result, which often turns out to be a crowd that is there already. */
  private spare?: Crowd;

  constructor(readonly roster: Roster) {}

  /** `crowd` has room for everyone in the roster. */
  termOf(crowd: Crowd): Term {
    return { crowd, name: ++this.lastName, size: undefined };
  }

  inBoth(a: Term, b: Term): Term {
    return this.choice(a, b, NO_TERM);
  }

  inEither(a: Term, b: Term): Term {
    return b === NO_TERM ? a : this.choice(a, a, b);
  }

  onlyIn(here: Term, there: Term): Term {
    return here === there ? NO_TERM : this.choice(there, NO_TERM, here);
  }

  /** Those of `yes` who are in `test`, and those of `no` who are not. */
  choice(test: Term, yes: Term, no: Term): Term {
    if (test === NO_TERM || yes === no) return no;
    if (test === yes && no === NO_TERM) return yes;
    return this.keep(`${test.name} ? ${yes.name} : ${no.name}`, () => this.chosen(test, yes, no));
  }

  /** For a result that the caller can name by what it is made of. */
  keep(key: string, find: () => Term): Term {
    let term = this.recent.get(key);
    if (term) return term;
    term = this.earlier?.get(key) ?? find();
    if (this.recent.size >= MOST_RECENT) [this.earlier, this.recent] = [this.recent, new Map<string, Term>()];
    this.recent.set(key, term);
    return term;
  }

  /** In one pass, where the library would take three and as many new crowds. */
  private chosen(test: Term, yes: Term, no: Term): Term {
    const crowd = (this.spare ??= this.roster.nobody());
    const { words } = crowd;
    const tested = test.crowd.words;
    const ifIn = (yes === NO_TERM ? this.roster.blank : yes.crowd).words;
    const ifOut = (no === NO_TERM ? this.roster.blank : no.crowd).words;
    let any = 0;
    let unlikeYes = 0;
    let unlikeNo = 0;
    for (let at = 0; at < words.length; at++) {
      const otherwise = ifOut[at] as number;
      const unlike = (ifIn[at] as number) ^ otherwise;
      const flipped = unlike & (tested[at] as number);
      any |= words[at] = otherwise ^ flipped;
      unlikeNo |= flipped;
      unlikeYes |= unlike ^ flipped;
    }
    if (any === 0) return NO_TERM;
    if (unlikeYes === 0) return yes;
    if (unlikeNo === 0) return no;
    this.spare = undefined;
    return this.termOf(crowd);
  }
}
