import { Graph as Layout, layout, type NodeLabel } from '@dagrejs/dagre';
import type { Graph } from '@/lib/lineage/graph';

export const NODE_SIZE = { width: 196, height: 48 };

/** The top left corner of each node, with data flowing from left to right. */
export function positionsOf({ nodes, edges }: Graph): { x: number; y: number }[] {
  const graph = new Layout<object, NodeLabel, object>().setGraph({ rankdir: 'LR', nodesep: 24, ranksep: 84 });
  for (const place of nodes.keys()) graph.setNode(String(place), { ...NODE_SIZE });
  for (const { from, to } of edges) graph.setEdge(String(from), String(to), {});
  layout(graph);
  return nodes.map((_, place) => {
    const { x = 0, y = 0 } = graph.node(String(place));
    return { x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 };
  });
}
