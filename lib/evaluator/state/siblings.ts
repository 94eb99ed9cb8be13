import type { Securable } from '../facts';
import { hashOf } from '../hash';
import { rulesOf } from '../kinds';
import { compareSiblings } from '../order';
import { shapeOf } from '../shapes';
import { outdate, sortedAfresh, type StaleList } from './stale';

const MIN_SLOTS = 4;

function emptySlots(count: number): undefined[] {
  return new Array<undefined>(count).fill(undefined);
}

function isSpelledAt(name: string, text: string, start: number, end: number): boolean {
  if (name.length !== end - start) return false;
  for (let at = name.length - 1; at >= 0; at--) if (name.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  return true;
}

/**
 * The children of one container, by name. It is a table with linear probing, since a `Map` takes twice the memory,
 * is slow to copy, and needs each part of a full name as a string of its own.
 */
export class Siblings {
  size: number;
  private slots: (Securable | undefined)[];
  private list: readonly Securable[] | undefined;
  /** 0 until it is asked for. */
  private sortMask = 0;
  private stale: StaleList<Securable> | undefined;

  constructor(original?: Siblings) {
    this.size = original?.size ?? 0;
    this.slots = original?.slots.slice() ?? emptySlots(MIN_SLOTS);
    this.list = original?.list;
    this.stale = original?.stale;
  }

  /** With room for this many from the start, so that loading them leaves no outgrown tables behind. */
  static withRoomFor(count: number): Siblings {
    const siblings = new Siblings();
    siblings.slots = emptySlots(Math.max(MIN_SLOTS, 2 ** Math.ceil(Math.log2(2 * count))));
    return siblings;
  }

  /** The name is `text` from `start` up to `end`. */
  named(namespace: string, text: string, start = 0, end = text.length): Securable | undefined {
    return this.slots[this.slotOf(namespace, text, start, end)];
  }

  /** The same list until a child changes. */
  sorted(): readonly Securable[] {
    if (this.list) return this.list;
    // A copy, since a filtered array has spare room.
    const all = (): Securable[] => this.slots.filter((child) => child !== undefined).slice();
    this.list = sortedAfresh(this.stale, all, compareSiblings);
    this.stale = undefined;
    return this.list;
  }

  /** The `sort` of each child's shape. */
  sorts(): number {
    return (this.sortMask ||= this.sorted().reduce((mask, child) => mask | shapeOf(child, child).sort, 0));
  }

  update(child: Securable, present: boolean): void {
    const slot = this.slotFor(child);
    const holder = this.slots[slot];
    if (holder) {
      this.remove(slot);
      this.note(holder, false);
    }
    if (!present) return;
    this.slots[holder ? this.slotFor(child) : slot] = child;
    this.note(child, true);
    if (2 * this.size > this.slots.length) this.grow();
  }

  private note(item: Securable, present: boolean): void {
    this.size += present ? 1 : -1;
    this.stale = outdate(this.list, this.stale, { item, present });
    this.list = undefined;
    this.sortMask = 0;
  }

  private slotFor({ kind, name }: Securable): number {
    return this.slotOf(rulesOf(kind).namespace, name, 0, name.length);
  }

  /** The slot that holds this name, or else the empty one that it would take. */
  private slotOf(namespace: string, text: string, start: number, end: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = hashOf(text, start, end) & mask; ; slot = (slot + 1) & mask) {
      const child = slots[slot];
      if (child === undefined) return slot;
      if (!isSpelledAt(child.name, text, start, end)) continue;
      if (child.kind === namespace || rulesOf(child.kind).namespace === namespace) return slot;
    }
  }

  /** Those that follow it may have been pushed past it, and are placed again. */
  private remove(slot: number): void {
    const { slots } = this;
    slots[slot] = undefined;
    for (let next = (slot + 1) % slots.length; slots[next]; next = (next + 1) % slots.length) {
      const child = slots[next] as Securable;
      slots[next] = undefined;
      slots[this.slotFor(child)] = child;
    }
  }

  private grow(): void {
    const children = this.slots;
    this.slots = emptySlots(2 * children.length);
    for (const child of children) if (child) this.slots[this.slotFor(child)] = child;
  }
}
