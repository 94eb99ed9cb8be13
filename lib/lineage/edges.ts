import type { LinkKind, Securable, Source } from '@/lib/evaluator/facts';
import { fullName, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { privilegeToRead, recipientsOf, sharesHolding } from '@/lib/evaluator/sharing';
import type { Viewer } from '@/lib/evaluator/viewer';
import { sortKey } from '@/lib/paging';

export const DIRECTIONS = ['upstream', 'downstream'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Reads as "`from` ... `to`", the way that data flows. */
export type Relation =
  'is read by' | 'is called by' | 'writes to' | 'is in' | 'is, with its schema, in' | 'is shared with' | 'feeds';

/** An object, or with no `object` a source that was dropped. */
export interface End extends ObjectRef {
  key: string;
  object: Securable | null;
}

export interface Edge {
  key: string;
  from: End;
  to: End;
  relation: Relation;
  /** What it stands for, if a view or routine names the other end. */
  source?: Source;
}

export function endOf({ state }: Viewer, object: Securable): End {
  const name = fullName(state, object);
  return { key: sortKey(name, object.kind), kind: object.kind, name, object };
}

export function farEnd({ from, to }: Edge, direction: Direction): End {
  return direction === 'upstream' ? from : to;
}

/** The edges on one side of an object that the viewer sees, to others that it sees, in the order of their names. */
export function edgesAt(viewer: Viewer, object: Securable, direction: Direction): Edge[] {
  const edges = [...sourceEdges(viewer, object), ...sharingEdges(viewer, object), ...externalEdges(viewer, object)];
  const onThisSide = edges.filter((edge) => (direction === 'upstream' ? edge.to : edge.from).object?.id === object.id);
  const seen = onThisSide.filter((edge) => {
    const other = farEnd(edge, direction).object;
    return !other || viewer.sees(other);
  });
  return [...new Map(seen.map((edge) => [edge.key, edge])).values()].sort((a, b) => compareText(a.key, b.key));
}

function edgeOf(viewer: Viewer, from: Securable | End, relation: Relation, to: Securable | End): Edge {
  const [start, end] = [from, to].map((each) => ('key' in each ? each : endOf(viewer, each))) as [End, End];
  return { key: sortKey(start.key, end.key, relation), from: start, to: end, relation };
}

function sourceEdges(viewer: Viewer, { id }: Securable): Edge[] {
  const { state } = viewer;
  return [...state.sourcesOf.at(id), ...state.sourcesAt.at(id)].flatMap((source) => {
    const { privilege, targetId, lostName } = source;
    const body = state.securable(source.securableId);
    // To others a dropped source must look like a hidden one.
    if (!viewer.seesSourcesOf(body) || (lostName !== null && !viewer.knowsDropped(lostName))) return [];
    const [kind, name] = [privilege === 'EXECUTE' ? 'FUNCTION' : 'TABLE', lostName ?? ''];
    const target =
      targetId === null ? { key: sortKey(name, kind, 'dropped'), kind, name, object: null } : state.securable(targetId);
    const edge =
      privilege === 'MODIFY'
        ? edgeOf(viewer, body, 'writes to', target)
        : edgeOf(viewer, target, privilege === 'EXECUTE' ? 'is called by' : 'is read by', body);
    return { ...edge, source };
  });
}

function linksAt({ state }: Viewer, id: number, kind: LinkKind): [from: Securable, to: Securable][] {
  return [...state.linksFrom.at(id), ...state.linksTo.at(id)]
    .filter((link) => link.kind === kind)
    .map(({ fromId, toId }) => [state.securable(fromId), state.securable(toId)]);
}

function sharingEdges(viewer: Viewer, object: Securable): Edge[] {
  const { context } = viewer;
  const held = linksAt(viewer, object.id, 'ASSET');
  const throughSchema = privilegeToRead(object)
    ? sharesHolding(context, object).filter((share) => !held.some(([holder]) => holder.id === share.id))
    : [];
  const recipients = object.kind === 'SHARE' ? recipientsOf(context, object) : [];
  const shares = object.kind === 'RECIPIENT' ? viewer.sharesOf(object) : [];
  return [
    ...held.map(([holder, asset]) => edgeOf(viewer, asset, 'is in', holder)),
    ...throughSchema.map((share) => edgeOf(viewer, object, 'is, with its schema, in', share)),
    ...recipients.map((recipient) => edgeOf(viewer, object, 'is shared with', recipient)),
    ...shares.map((share) => edgeOf(viewer, share, 'is shared with', object)),
  ];
}

function externalEdges(viewer: Viewer, { id }: Securable): Edge[] {
  return [
    ...linksAt(viewer, id, 'UPSTREAM').map(([external, other]) => edgeOf(viewer, other, 'feeds', external)),
    ...linksAt(viewer, id, 'DOWNSTREAM').map(([external, other]) => edgeOf(viewer, external, 'feeds', other)),
  ];
}
