import { z } from 'zod';
import type { ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { Pacer } from '@/lib/pacer';
import { pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import { objectFields } from '@/lib/questions/fields';
import { question } from '@/lib/questions/question';
import { DIRECTIONS, edgesAt, farEnd, type Direction, type Edge, type End, type Relation } from './edges';
import { faultOf } from './faults';

const MAX_LISTED_EDGES = 100_000;
const MAX_DEPTH = 1000;

export interface LineageEnd extends ObjectRef {
  /** A source that no object has the name of. */
  dropped: boolean;
}

export interface LineageItem {
  direction: Direction;
  /** 1 for an edge at the object itself. */
  level: number;
  from: LineageEnd;
  relation: Relation;
  to: LineageEnd;
  /** Why no data flows along it. */
  broken: string | null;
}

export interface Lineage extends Page<LineageItem> {
  /** Objects could be hidden from the caller, whether or not any are. */
  limited: boolean;
  /** It stopped at `MAX_LISTED_EDGES`. */
  partial: boolean;
}

export function shown({ kind, name, object }: End): LineageEnd {
  return { kind, name, dropped: object === null };
}

/** Every edge upstream and downstream of an object, nearest first. A path ends at an object that is hidden. */
export const lineageQuestion = question({
  input: z.strictObject({
    ...objectFields,
    direction: z.enum(DIRECTIONS).optional(),
    depth: z.coerce.number<number | string>().int().min(1).max(MAX_DEPTH).default(MAX_DEPTH),
    ...pageFields,
  }),
  async run({ viewer }, input): Promise<Lineage> {
    const root = viewer.find(input);
    const found: { key: string; edge: Edge; direction: Direction; level: number }[] = [];
    const directions = input.direction ? [input.direction] : DIRECTIONS;
    const reached = { upstream: new Set([root.id]), downstream: new Set([root.id]) };
    const queue = directions.map((direction) => ({ object: root, direction, level: 1 }));
    const pacer = new Pacer();
    for (const { object, direction, level } of queue) {
      if (found.length > MAX_LISTED_EDGES) break;
      for (const edge of edgesAt(viewer, object, direction)) {
        const key = sortKey(String(DIRECTIONS.indexOf(direction)), String(level).padStart(4, '0'), edge.key);
        found.push({ key, edge, direction, level });
        const next = farEnd(edge, direction).object;
        if (!next || level === input.depth || reached[direction].has(next.id)) continue;
        reached[direction].add(next.id);
        queue.push({ object: next, direction, level: level + 1 });
      }
      if (pacer.isDue) await pacer.pause();
    }
    const page = pageOf(
      found.slice(0, MAX_LISTED_EDGES).sort((a, b) => compareText(a.key, b.key)),
      input,
      ({ key }) => key,
      ({ edge, direction, level }): LineageItem => {
        const { from, relation, to } = edge;
        return { direction, level, from: shown(from), relation, to: shown(to), broken: faultOf(viewer, edge) };
      },
    );
    return { ...page, limited: !viewer.hasFullView, partial: found.length > MAX_LISTED_EDGES };
  },
  table: ({ items }) => ({
    columns: ['direction', 'level', 'from_kind', 'from', 'relation', 'to_kind', 'to', 'broken'],
    rows: items.map(({ direction, level, from, relation, to, broken }) => [
      ...[direction, level, from.kind, from.name],
      ...[relation, to.kind, to.name, broken],
    ]),
  }),
});
