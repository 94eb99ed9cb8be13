import { hash } from 'node:crypto';
import { z } from 'zod';
import { CrowdUnion } from '@/lib/evaluator/impact/amended-crowd';
import { Roster, type Crowd } from '@/lib/evaluator/census';
import type { Difference } from '@/lib/evaluator/impact/comparer';
import { fail } from '@/lib/evaluator/errors';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { hashOf, hashWith } from '@/lib/evaluator/hash';
import { joined } from '@/lib/evaluator/lists';
import { memo } from '@/lib/evaluator/memo';
import { fullName, refOf, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';
import { decodeJsonCursor, encodeCursor, pageSize, type Page, type PageRequest } from '@/lib/paging';

export const MAX_LISTED = 50;
const MAX_NAMED = 5;
const MAX_DETAIL_ROWS = 1_000_000;

export type Person = Pick<Principal, 'name' | 'kind'>;

export interface ImpactItem extends ObjectRef {
  privilege: Privilege;
  gaining: { total: number; names: string[] };
  losing: { total: number; names: string[] };
}

export interface ImpactRow extends ObjectRef {
  privilege: Privilege;
  principal: string;
  change: 'gains' | 'loses';
}

export interface Totals {
  /** Users and service principals who can afterwards use some privilege on some object that they could not before. */
  principalsGaining: number;
  principalsLosing: number;
  objectsAffected: number;
  /** The first of each. */
  gaining: Person[];
  losing: Person[];
  items: ImpactItem[];
  /** A row for each person, privilege and object. Its items are empty unless a page was asked for. */
  detail: Page<ImpactRow>;
  /** Equal for equal impacts. */
  digest: string;
}

export interface TallyOptions {
  detail?: PageRequest;
  /** Called with each difference that is counted, and the siblings that share it. */
  onDifference?: (objects: readonly Securable[], difference: Difference) => void;
}

const SIDES = ['gaining', 'losing'] as const;
type Side = (typeof SIDES)[number];

interface Everyone {
  total: number;
  first: Person[];
  checksum: number;
}

interface Numbered {
  roster: Roster;
  crowd: Crowd;
}

function inOneRoster(crowds: readonly Numbered[]): Numbered {
  const people = joined(crowds.map(({ roster, crowd }) => roster.peopleIn(crowd)));
  const byId = new Map(people.map((person) => [person.id, person]));
  const roster = new Roster([...byId.values()].sort((a, b) => compareText(a.name, b.name)));
  const crowd = roster.nobody();
  crowd.addRange(0, byId.size);
  return { roster, crowd };
}

/** Odd, so that no product of them is zero. */
function weightOf(text: string): number {
  return (hashOf(text) << 1) | 1;
}

/** Adds differences up as they stream past, keeping only what will be shown. */
export class Tally {
  private readonly people = new Map<Roster, Record<Side, CrowdUnion>>();
  /** Of containers, by their names. */
  private readonly weights = new Map<number, number>();
  private readonly items: ImpactItem[] = [];
  private readonly rows: ImpactRow[] = [];
  private readonly firstRow: number;
  private readonly endRow: number;
  private objects = 0;
  private pairs = 0;
  /** A sum over objects and privileges, so that neither their order nor how they fall into sets matters. */
  private checksum = 0;

  constructor(private readonly options: TallyOptions) {
    const { detail } = options;
    this.firstRow = detail?.cursor ? decodeJsonCursor(detail.cursor, z.int().min(0)) : 0;
    this.endRow = detail ? this.firstRow + pageSize(detail) : 0;
  }

  /** `objects` are siblings of one kind, named as in `state`, and each has all of the differences. */
  add(state: State, objects: readonly Securable[], differences: readonly Difference[]): void {
    const [first] = objects;
    if (!first || differences.length === 0) return;
    const { parentId, kind } = first;
    const container = memo(this.weights, parentId, () =>
      weightOf(parentId ? fullName(state, state.securable(parentId)) : ''),
    );
    const weight = objects.reduce((sum, { name }) => (sum + weightOf(name)) | 0, 0);
    let pairsEach = 0;
    for (const difference of differences) {
      const { privilege, roster, gaining, losing } = difference;
      const people = memo(this.people, roster, () => ({ gaining: new CrowdUnion(), losing: new CrowdUnion() }));
      people.gaining.add(gaining);
      people.losing.add(losing);
      const [gains, losses] = [gaining.size, losing.size];
      const effect = Math.imul(container, ([hashOf(privilege), gains, losses].reduce(hashWith, hashOf(kind)) << 1) | 1);
      this.checksum = (this.checksum + Math.imul(weight, effect)) | 0;
      pairsEach += gains + losses;
      this.options.onDifference?.(objects, difference);
    }
    this.addItems(state, objects, differences);
    this.addRows(state, objects, differences, pairsEach);
    this.objects += objects.length;
    this.pairs += objects.length * pairsEach;
  }

  /** `others` is whatever else the digest must cover. */
  result(others: object): Totals {
    const [gaining, losing] = SIDES.map((side) => this.everyone(side)) as [Everyone, Everyone];
    const hasMore = this.options.detail !== undefined && this.pairs > this.endRow;
    return {
      principalsGaining: gaining.total,
      principalsLosing: losing.total,
      objectsAffected: this.objects,
      gaining: gaining.first,
      losing: losing.first,
      items: this.items,
      detail: { total: this.pairs, items: this.rows, next: hasMore ? encodeCursor(String(this.endRow)) : null },
      digest: hash('sha256', JSON.stringify([this.checksum, this.objects, this.pairs, gaining, losing, others])),
    };
  }

  private everyone(side: Side): Everyone {
    const crowds = Array.from(this.people, ([roster, people]) => ({ roster, crowd: people[side].toCrowd() }));
    const { roster, crowd } = crowds.length === 1 ? (crowds[0] as Numbered) : inOneRoster(crowds);
    const first = peopleAt(roster, crowd, 0, MAX_LISTED).map(({ name, kind }) => ({ name, kind }));
    return { total: crowd.size(), first, checksum: roster.checksumOf(crowd) };
  }

  private addItems(state: State, objects: readonly Securable[], differences: readonly Difference[]): void {
    if (this.items.length === MAX_LISTED) return;
    const effects = differences.map(({ privilege, roster, gaining, losing }) => ({
      privilege,
      gaining: { total: gaining.size, names: namesIn(roster, gaining.toCrowd(), 0, MAX_NAMED) },
      losing: { total: losing.size, names: namesIn(roster, losing.toCrowd(), 0, MAX_NAMED) },
    }));
    const items = objects
      .slice(0, MAX_LISTED)
      .flatMap((object) => effects.map((effect) => ({ ...refOf(state, object), ...effect })));
    this.items.push(...items.slice(0, MAX_LISTED - this.items.length));
  }

  /** Only the objects whose rows fall on the wanted page are looked at. */
  private addRows(state: State, objects: readonly Securable[], differences: readonly Difference[], each: number): void {
    if (this.pairs >= this.endRow) return;
    const skipped = Math.max(Math.floor((this.firstRow - this.pairs) / each), 0);
    let row = this.pairs + skipped * each;
    for (let at = skipped; at < objects.length && row < this.endRow; at++) {
      const { kind, name } = refOf(state, objects[at] as Securable);
      for (const { privilege, roster, gaining, losing } of differences) {
        for (const [change, crowd] of [
          ['loses', losing],
          ['gains', gaining],
        ] as const) {
          for (const principal of namesIn(roster, crowd.toCrowd(), this.firstRow - row, this.endRow - row))
            this.rows.push({ kind, name, privilege, change, principal });
          row += crowd.size;
        }
      }
      if (this.rows.length > MAX_DETAIL_ROWS)
        fail('INVALID', 'The detail has more than a million rows, which is the limit for one reply.');
    }
  }
}

/** Of those from one place in the crowd up to another, so that the rest need not be listed. */
function peopleAt(roster: Roster, crowd: Crowd, start: number, end: number): Principal[] {
  const people: Principal[] = [];
  let position = 0;
  for (const slot of crowd) {
    if (position >= end) break;
    if (position++ >= start) people.push(roster.people[slot] as Principal);
  }
  return people;
}

export function namesIn(roster: Roster, crowd: Crowd, start: number, end: number): string[] {
  return peopleAt(roster, crowd, start, end).map(({ name }) => name);
}
