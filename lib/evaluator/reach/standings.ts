import type { Securable } from '../facts';
import type { Holder } from '../holding';
import { ANY_WORKSPACE, PLAIN_WORKSPACE } from '../identities';
import { ENDS, OWNS_INSIDE, portfolioOf, type Portfolio } from './portfolio';
import { PRIVILEGES, type Privilege } from '../privileges';
import { grantsThatBearOn } from '../requirements';
import { IdTable } from '../state/id-table';
import type { Subject } from '../subject';

/** The low bits of a standing are the privileges that it is granted, of those that bear on the question. */
const OWNS = 1 << 5;
/** What it has here depends on the time or on the workspace, so no other object can speak for this one. */
export const PECULIAR = 1 << 6;
const HAS_POSSESSIONS = 1 << 7;
const LINK = 4;

/**
 * What a subject has directly on each object, as a mask. Of two objects of one shape with the same standing, in
 * containers that are alike in the same way, it can use the privilege on both or on neither.
 */
export class Standings {
  private readonly masks: IdTable;
  /** For each schema, where the last grant inside it is in `links`. */
  private readonly chains: IdTable;
  /** For each such grant: its portfolio, its place in that, its bits and where the grant before it is. */
  private readonly links: Int32Array;
  private linksEnd = LINK;
  private readonly portfolios: readonly Portfolio[];
  private readonly ownsMany: boolean;
  private readonly anywhere: Holder;
  private readonly plain: Holder;

  constructor(subject: Subject, privilege: Privilege) {
    this.anywhere = subject.holder(ANY_WORKSPACE);
    this.plain = subject.holder(PLAIN_WORKSPACE);
    const identities = this.anywhere.identities();
    const portfolios = (this.portfolios = identities.map((id) => portfolioOf(subject.context.state, id)));
    const inner = portfolios.reduce((sum, { objects }) => sum + objects.length, 0);
    this.masks = new IdTable(portfolios.reduce((sum, { outer }) => sum + outer.length / 2, inner));
    this.chains = new IdTable(inner);
    this.links = new Int32Array(LINK * (inner + 1));
    this.ownsMany = portfolios.some(({ ownsMany }) => ownsMany);
    const bits = bitsByCode(privilege);
    identities.forEach((id, at) => this.note(at, bits, this.doubtAbout(id)));
  }

  /** For what lies in a schema, once `grantedInside` has been asked about that. */
  of({ id, ownerId }: Pick<Securable, 'id' | 'ownerId'>): number {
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
  grantedInside(schemaId: number): Securable[] {
    const { links } = this;
    const objects: Securable[] = [];
    for (let at = this.chains.get(schemaId); at !== 0; at = links[at + 3] as number) {
      const object = this.portfolios[links[at] as number]?.objects[links[at + 1] as number] as Securable;
      this.masks.addBits(object.id, links[at + 2] as number);
      objects.push(object);
    }
    return objects;
  }

  private doubtAbout(identity: number): number {
    return this.plain.is(identity) ? 0 : PECULIAR;
  }

  private note(portfolio: number, bitsOf: readonly number[], doubt: number): void {
    const { outer, inner } = this.portfolios[portfolio] as Portfolio;
    const { masks, chains, links } = this;
    for (let at = 0; at < outer.length; at += 2) {
      const bits = bitsOf[outer[at + 1] as number] as number;
      if (bits !== 0) masks.addBits(outer[at] as number, bits | doubt);
    }
    for (let at = 0; at < inner.length; at += 2) {
      const bits = bitsOf[inner[at + 1] as number] as number;
      if (bits === 0) continue;
      const link = (this.linksEnd += LINK) - LINK;
      links[link] = portfolio;
      links[link + 1] = at >> 1;
      links[link + 2] = bits | doubt;
      links[link + 3] = chains.swap(inner[at] as number, link);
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
