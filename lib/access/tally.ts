import { createHash } from 'node:crypto';
import { z } from 'zod';
import { emptyCrowd, type Crowd } from '@/lib/evaluator/census';
import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import type { Difference, Impact, ObjectImpact } from '@/lib/evaluator/impact';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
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
  /** Counts this person alone. */
  personId?: number;
  /** Called with each difference that is counted. */
  onDifference?: (object: ObjectImpact, difference: Difference) => void;
}

function hashOf(value: unknown): bigint {
  return BigInt(`0x${createHash('sha256').update(JSON.stringify(value)).digest('hex')}`);
}

/** Adds differences up as they stream past, keeping only what will be shown. */
export class Tally {
  private readonly gaining = emptyCrowd();
  private readonly losing = emptyCrowd();
  private readonly items: ImpactItem[] = [];
  private readonly rows: ImpactRow[] = [];
  private readonly only?: Crowd;
  private readonly firstRow: number;
  private readonly endRow: number;
  private objects = 0;
  private pairs = 0;
  /** An exclusive or of hashes, so that the order does not matter. */
  private digest = 0n;

  constructor(
    private readonly impact: Impact,
    private readonly options: TallyOptions,
  ) {
    const { detail, personId } = options;
    this.firstRow = detail?.cursor ? decodeJsonCursor(detail.cursor, z.int().min(0)) : 0;
    this.endRow = detail ? this.firstRow + pageSize(detail) : 0;
    if (personId === undefined) return;
    this.only = emptyCrowd();
    const slot = impact.roster.slots.get(personId);
    if (slot !== undefined) this.only.add(slot);
  }

  add(object: ObjectRef, found: ObjectImpact): void {
    const pairsBefore = this.pairs;
    for (const difference of found.differences) {
      const { privilege } = difference;
      const [gaining, losing] = [difference.gaining, difference.losing].map((crowd) =>
        this.only ? crowd.new_intersection(this.only) : crowd,
      ) as [Crowd, Crowd];
      if (gaining.isEmpty() && losing.isEmpty()) continue;
      this.gaining.union(gaining);
      this.losing.union(losing);
      this.digest ^= hashOf([object, privilege, gaining.size(), losing.size()]);
      if (this.items.length < MAX_LISTED)
        this.items.push({ ...object, privilege, gaining: this.named(gaining), losing: this.named(losing) });
      this.addRows({ ...object, privilege, change: 'loses' }, losing);
      this.addRows({ ...object, privilege, change: 'gains' }, gaining);
      this.options.onDifference?.(found, difference);
    }
    if (this.pairs > pairsBefore) this.objects++;
  }

  /** `others` is whatever else the digest must cover. */
  result(others: object): Totals {
    const [gaining, losing] = [this.gaining, this.losing].map((crowd) =>
      this.impact.roster.peopleIn(crowd).map(({ name, kind }) => ({ name, kind })),
    ) as [Person[], Person[]];
    const hasMore = this.options.detail !== undefined && this.pairs > this.endRow;
    return {
      principalsGaining: gaining.length,
      principalsLosing: losing.length,
      objectsAffected: this.objects,
      gaining: gaining.slice(0, MAX_LISTED),
      losing: losing.slice(0, MAX_LISTED),
      items: this.items,
      detail: { total: this.pairs, items: this.rows, next: hasMore ? encodeCursor(String(this.endRow)) : null },
      digest: (this.digest ^ hashOf([gaining, losing, others])).toString(16),
    };
  }

  private named(crowd: Crowd): ImpactItem['gaining'] {
    const people = this.impact.roster.peopleIn(crowd);
    return { total: people.length, names: people.slice(0, MAX_NAMED).map(({ name }) => name) };
  }

  private addRows(row: Omit<ImpactRow, 'principal'>, crowd: Crowd): void {
    const start = this.pairs;
    this.pairs += crowd.size();
    if (this.pairs <= this.firstRow || start >= this.endRow) return;
    for (const { name } of this.impact.roster
      .peopleIn(crowd)
      .slice(Math.max(this.firstRow - start, 0), this.endRow - start)) {
      this.rows.push({ ...row, principal: name });
    }
    if (this.rows.length > MAX_DETAIL_ROWS)
      fail('INVALID', 'The detail has more than a million rows, which is the limit for one reply.');
  }
}
