import type { Securable } from './facts';
import type { Holder } from './holding';
import { ANY_WORKSPACE, PLAIN_WORKSPACE } from './identities';
import { ENDS, OWNS_INSIDE, portfolioOf, type Portfolio } from './portfolio';
import { PRIVILEGES, type Privilege } from './privileges';
import { grantsThatBearOn } from './requirements';
import { IdTable } from './state/id-table';
import type { Subject } from './subject';

/** The low bits of a standing are the privileges that it is granted, of those that bear on the question. */
const OWNS = 1 << 5;
/** What it has here depends on the time or on the workspace, so no other object can speak for this one. */
export const PECULIAR = 1 << 6;
const HAS_POSSESSIONS = 1 << 7;

/**
 * What a subject has directly on each object, as a mask. Of two objects of one shape with the same standing, in
 * containers that are alike in the same way, it can use the privilege on both or on neither.
 */
export class Standings {
  private readonly masks: IdTable;
  /** For each schema, a chain of the grants inside it: where the last is in `links`, which holds an id and the next. */
  private readonly chains: IdTable;
  private readonly links: number[] = [0];
  private readonly ownsMany: boolean;
  private readonly anywhere: Holder;
  private readonly plain: Holder;

  constructor(subject: Subject, privilege: Privilege) {
    this.anywhere = subject.holder(ANY_WORKSPACE);
    this.plain = subject.holder(PLAIN_WORKSPACE);
    const identities = this.anywhere.identities();
    const portfolios = identities.map((id) => portfolioOf(subject.context.state, id));
    const inner = portfolios.reduce((sum, each) => sum + each.inner.length / 3, 0);
    this.masks = new IdTable(portfolios.reduce((sum, each) => sum + each.outer.length / 2, inner));
    this.chains = new IdTable(inner);
    this.ownsMany = portfolios.some(({ ownsMany }) => ownsMany);
    const bits = bitsByCode(privilege);
    portfolios.forEach((portfolio, at) => this.note(portfolio, bits, this.doubtAbout(identities[at] as number)));
  }

  of({ id, ownerId }: Securable): number {
    return (this.masks.get(id) & ~HAS_POSSESSIONS) | this.asOwner(ownerId);
  }

  /** On an object of this owner that has no grants. */
  asOwner(ownerId: number | null): number {
    return this.anywhere.is(ownerId) ? OWNS | this.doubtAbout(ownerId as number) : 0;
  }

  mayOwnInside(schemaId: number): boolean {
    return this.ownsMany || (this.masks.get(schemaId) & HAS_POSSESSIONS) !== 0;
  }

  /** With repeats. */
  grantedInside(schemaId: number): number[] {
    const ids: number[] = [];
    for (let at = this.chains.get(schemaId); at !== 0; at = this.links[at + 1] as number)
      ids.push(this.links[at] as number);
    return ids;
  }

  private doubtAbout(identity: number): number {
    return this.plain.is(identity) ? 0 : PECULIAR;
  }

  private note({ outer, inner }: Portfolio, bitsOf: readonly number[], doubt: number): void {
    const { masks, chains, links } = this;
    for (let at = 0; at < outer.length; at += 2) {
      const bits = bitsOf[outer[at + 1] as number] as number;
      if (bits !== 0) masks.addBits(outer[at] as number, bits | doubt);
    }
    for (let at = 0; at < inner.length; at += 3) {
      const bits = bitsOf[inner[at + 2] as number] as number;
      if (bits === 0) continue;
      masks.addBits(inner[at + 1] as number, bits | doubt);
      links.push(inner[at + 1] as number, chains.swap(inner[at] as number, links.length));
    }
  }
}

function bitsByCode(privilege: Privilege): number[] {
  const bits = new Array<number>(OWNS_INSIDE + 1).fill(0);
  let bit = 1;
  for (const bearing of grantsThatBearOn(privilege)) {
    if (bit === OWNS) throw new Error(`More privileges bear on ${privilege} than a standing holds.`);
    const code = PRIVILEGES.indexOf(bearing);
    bits[code] = bit;
    bits[code + ENDS] = PECULIAR;
    bit <<= 1;
  }
  bits[OWNS_INSIDE] = HAS_POSSESSIONS;
  return bits;
}
