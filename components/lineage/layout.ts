import { Graph as Layout, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { Graph } from '@/lib/lineage/graph';

export const NODE_SIZE = { width: 196, height: 48 };
const IN_VIEW: Point = { x: 1120, y: 620 };

/** The top left corner of each node, with data flowing from left to right. */
export function positionsOf({ nodes, edges }: Graph): Point[] {
  const graph = new Layout<object, NodeLabel, object>().setGraph({ rankdir: 'LR', nodesep: 24, ranksep: 84 });
  for (const place of nodes.keys()) graph.setNode(String(place), { ...NODE_SIZE });
  // dagre stacks neighbours from the bottom up.
  for (const { from, to } of edges.toReversed()) graph.setEdge(String(from), String(to), {});
  layout(graph);
  return nodes.map((_, place) => {
    const { x = 0, y = 0 } = graph.node(String(place));
    return { x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 };
  });
}

/** The places of the nodes that the graph opens on: as many around the first as fit the frame and can still be read. */
export function firstInView(positions: readonly Point[]): number[] {
  const isInView = (axis: keyof Point, position: Point): boolean => {
    const furthest = Math.max(...positions.map((each) => each[axis]));
    const centred = (positions[0] as Point)[axis] - IN_VIEW[axis] / 2;
    const start = Math.max(0, Math.min(centred, furthest - IN_VIEW[axis]));
    return position[axis] >= start && position[axis] <= start + IN_VIEW[axis];
  };
  return positions.flatMap((position, place) => (isInView('x', position) && isInView('y', position) ? [place] : []));
}
