'use client';

import '@xyflow/react/dist/base.css';
import {
  Background,
  type Edge,
  type FitViewOptions,
  MarkerType,
  Panel,
  ReactFlow,
  useReactFlow,
  useViewportStore,
} from '@xyflow/react';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import type { Graph } from '@/lib/lineage/graph';
import { firstInView, NODE_SIZE, positionsOf } from './layout';
import { Broken } from './lineage-list';
import { ObjectNode, type ObjectNodeType } from './object-node';

const NODE_TYPES = { object: ObjectNode };
const THEME = {
  '--xy-background-color': 'var(--canvas)',
  '--xy-background-pattern-color': 'var(--line-strong)',
  '--xy-attribution-background-color': 'transparent',
} as CSSProperties;

function flowOf(graph: Graph): {
  defaultNodes: ObjectNodeType[];
  defaultEdges: Edge[];
  fitViewOptions: FitViewOptions;
} {
  const positions = positionsOf(graph);
  const nodes = positions.map((position, place): ObjectNodeType => {
    const data = { node: graph.nodes[place] as Graph['nodes'][number], isRoot: place === 0 };
    return { id: String(place), type: 'object', position, data, ...NODE_SIZE, style: { pointerEvents: 'all' } };
  });
  const edges = graph.edges.map(({ from, to, relation, broken }, index): Edge => {
    const color = broken ? 'var(--danger)' : 'var(--faint)';
    return {
      id: String(index),
      source: String(from),
      target: String(to),
      ariaLabel: `${graph.nodes[from]?.name} ${relation} ${graph.nodes[to]?.name}${broken ? ': broken' : ''}`,
      label: broken ? 'Broken' : relation === 'writes to' ? 'Writes' : undefined,
      labelStyle: { fill: color, fontSize: 11, fontWeight: 500 },
      labelBgStyle: { fill: 'var(--canvas)' },
      style: { stroke: color, strokeWidth: 1.25, strokeDasharray: broken ? '4 3' : undefined },
      markerEnd: { type: MarkerType.ArrowClosed, color, width: 16, height: 16 },
    };
  });
  return {
    // In reading order, which is the order in which the keyboard reaches them.
    defaultNodes: nodes.sort(({ position: a }, { position: b }) => a.x - b.x || a.y - b.y),
    defaultEdges: edges,
    fitViewOptions: { nodes: firstInView(positions).map((place) => ({ id: String(place) })), maxZoom: 1 },
  };
}

export function LineageGraph({ graph }: { graph: Graph }): ReactNode {
  const [flow] = useState(() => flowOf(graph));
  const faults = [...new Set(graph.edges.flatMap(({ broken }) => broken ?? []))];
  return (
    <>
      <div
        role="group"
        aria-label="Lineage graph"
        className="h-[max(22rem,100vh-23rem)] overflow-hidden rounded-lg border"
      >
        <ReactFlow
          {...flow}
          fitView
          nodeTypes={NODE_TYPES}
          style={THEME}
          className="[&_.react-flow\_\_attribution_a]:text-faint!"
          minZoom={0.15}
          maxZoom={1.5}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          zoomOnScroll={false}
          preventScrolling={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
        >
          <Background gap={20} />
          <ZoomButtons />
          <FitOnResize options={flow.fitViewOptions} />
        </ReactFlow>
      </div>
      {faults.map((fault) => (
        <Broken key={fault}>{fault}</Broken>
      ))}
    </>
  );
}

/** The frame changes with the window and with the tree beside it. */
function FitOnResize({ options }: { options: FitViewOptions }): null {
  const { fitView } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  useEffect(() => void fitView(options), [fitView, options, width]);
  return null;
}

function ZoomButtons(): ReactNode {
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  return (
    <Panel position="bottom-left" className="m-2! flex gap-1">
      <Button size="sm" icon={ZoomIn} label="Zoom in" onClick={() => void zoomIn()} />
      <Button size="sm" icon={ZoomOut} label="Zoom out" onClick={() => void zoomOut()} />
      <Button size="sm" icon={Maximize} label="Fit to the frame" onClick={() => void fitView({ maxZoom: 1 })} />
    </Panel>
  );
}
