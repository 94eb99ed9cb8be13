import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { CrowdUnion } from '@/lib/evaluator/amended-crowd';
import type { Crowd, Roster } from '@/lib/evaluator/census';
import type { Difference } from '@/lib/evaluator/comparer';
import { fail } from '@/lib/evaluator/errors';
import type { Principal, Securable } from '@/lib/evaluator/facts';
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

/** Odd, so that no product of them is zero. */
function weightOf(text: string): number {
  return (crc32(text) << 1) | 1;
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
      for (const side of SIDES) people[side].add(difference[side]);
      const [gains, losses] = [gaining.size, losing.size];
      const effect = Math.imul(container, weightOf(`${kind} ${privilege} ${gains} ${losses}`));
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
    const [gaining, losing] = SIDES.map((side) => this.everyone(side)) as [Principal[], Principal[]];
    const listed = (people: Principal[]): Person[] =>
      people.slice(0, MAX_LISTED).map(({ name, kind }) => ({ name, kind }));
    const names = [gaining, losing].map((people) => people.map(({ name }) => name).join('\n'));
    const hasMore = this.options.detail !== undefined && this.pairs > this.endRow;
    return {
      principalsGaining: gaining.length,
      principalsLosing: losing.length,
      objectsAffected: this.objects,
      gaining: listed(gaining),
      losing: listed(losing),
      items: this.items,
      detail: { total: this.pairs, items: this.rows, next: hasMore ? encodeCursor(String(this.endRow)) : null },
      digest: hash('sha256', JSON.stringify([this.checksum, this.objects, this.pairs, names, others])),
    };
  }

  /** Ordered by name. */
  private everyone(side: Side): Principal[] {
    const lists = Array.from(this.people, ([roster, people]) => roster.peopleIn(people[side].toCrowd()));
    if (lists.length === 1) return lists[0] as Principal[];
    const byId = new Map(lists.flat().map((person) => [person.id, person]));
    return [...byId.values()].sort((a, b) => compareText(a.name, b.name));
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
      const object = refOf(state, objects[at] as Securable);
      for (const { privilege, roster, gaining, losing } of differences) {
        for (const [change, crowd] of [
          ['loses', losing],
          ['gains', gaining],
        ] as const) {
          for (const principal of namesIn(roster, crowd.toCrowd(), this.firstRow - row, this.endRow - row))
            this.rows.push({ ...object, privilege, change, principal });
          row += crowd.size;
        }
      }
      if (this.rows.length > MAX_DETAIL_ROWS)
        fail('INVALID', 'The detail has more than a million rows, which is the limit for one reply.');
    }
  }
}

/** Of those from one place in the crowd up to another, so that the rest need not be listed. */
export function namesIn(roster: Roster, crowd: Crowd, start: number, end: number): string[] {
  const names: string[] = [];
  let position = 0;
  for (const slot of crowd) {
    if (position >= end) break;
    if (position++ >= start) names.push((roster.people[slot] as Principal).name);
  }
  return names;
}
