import { z } from 'zod';
import type { Reader } from '@/lib/gate/gate';
import { objectFields } from '@/lib/questions/fields';
import { DIRECTIONS, edgesAt, endOf, farEnd, type Edge, type End, type Relation } from './edges';
import { faultOf } from './faults';
import { shown, type LineageEnd } from './lineage';

/** What one picture can hold. */
const GRAPH = { depth: 5, nodesPerSide: 30, neighbours: 8 };

export interface GraphNode extends LineageEnd {
  /** How many of its neighbours, further out, are not drawn. */
  more: number;
}

export interface Graph {
  /** The object itself comes first. */
  nodes: GraphNode[];
  /** Between places in `nodes`. */
  edges: { from: number; to: number; relation: Relation; broken: string | null }[];
  limited: boolean;
}

export const graphInput = z.strictObject(objectFields);

/** The nearest part of the lineage: as much as one picture holds. */
export function lineageGraph({ viewer }: Reader, input: z.output<typeof graphInput>): Graph {
  const root = viewer.find(input);
  const graph: Graph = { nodes: [], edges: [], limited: !viewer.hasFullView };
  const places = new Map<string, number>();
  const edges = new Map<string, Edge>();
  const add = (end: End): void => void places.set(end.key, graph.nodes.push({ ...shown(end), more: 0 }) - 1);
  add(endOf(viewer, root));

  for (const direction of DIRECTIONS) {
    const limit = places.size + GRAPH.nodesPerSide;
    const queue = [{ object: root, level: 0 }];
    const queued = new Set([root.id]);
    for (const { object, level } of queue) {
      let room = level < GRAPH.depth ? GRAPH.neighbours : 0;
      const left = new Set<string>();
      for (const edge of edgesAt(viewer, object, direction)) {
        const end = farEnd(edge, direction);
        if (!places.has(end.key) && places.size < limit && room-- > 0) add(end);
        if (!places.has(end.key)) {
          left.add(end.key);
          continue;
        }
        edges.set(edge.key, edge);
        if (end.object && !queued.has(end.object.id)) queue.push({ object: end.object, level: level + 1 });
        if (end.object) queued.add(end.object.id);
      }
      (graph.nodes[places.get(endOf(viewer, object).key) as number] as GraphNode).more += left.size;
    }
  }
  graph.edges = Array.from(edges.values(), (edge) => ({
    from: places.get(edge.from.key) as number,
    to: places.get(edge.to.key) as number,
    relation: edge.relation,
    broken: faultOf(viewer, edge),
  }));
  return graph;
}
