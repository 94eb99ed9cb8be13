import { plainRef } from '@/components/data/hrefs';
import type { QueryInput } from '@/components/data/queries';
import type { ObjectSummary } from '@/lib/catalog/object';
import type { Section, TreeNode } from '@/lib/catalog/tree';
import type { ObjectRef } from '@/lib/evaluator/names';
import { isNoRecord } from '@/lib/history/no-record';
import type { Page } from '@/lib/paging';

const PAGE_SIZE = 200;
const SECTIONS: Record<Section, string> = { catalogs: 'Catalogs', external: 'External data', sharing: 'Sharing' };
export const METASTORE: TreeNode = {
  kind: 'METASTORE',
  name: '',
  subtype: null,
  hasChildren: false,
  browseOnly: false,
};

interface Place {
  key: string;
  /** From 1. */
  level: number;
  parentKey?: string;
  /** Among its siblings, loaded or not. */
  position?: { index: number; of: number };
  /** Undefined for a row that cannot be opened. */
  isOpen?: boolean;
}

export type Row = Place &
  (
    | { type: 'object'; node: TreeNode; showsContainer?: boolean }
    | { type: 'section'; label: string }
    | { type: 'loading' | 'more' | 'empty' | 'failed'; label: string }
  );

/** The tree's source: a page of one list of children, as far as it is known. */
export type PageLookUp = (input: QueryInput<'children'>) => { data?: Page<TreeNode>; error?: Error | null };

/** How many pages of each open branch are wanted. A branch that is absent is closed. */
export type OpenBranches = ReadonlyMap<string, number>;

export const OPEN_AT_FIRST: OpenBranches = new Map([['catalogs', 1]]);

export function keyOf({ kind, name }: ObjectRef): string {
  return `${kind} ${name}`;
}

export function childrenOf(parent: ObjectRef): QueryInput<'children'> {
  return { parent: plainRef(parent), limit: PAGE_SIZE };
}

type Current = Pick<ObjectSummary, 'section' | 'ancestors'> & TreeNode;

/** The branches to open in order to show an object and what is in it. */
export function branchesTo(current: Current): string[] {
  if (!current.section) return [];
  return [current.section, ...[...current.ancestors, current].filter((node) => node.hasChildren).map(keyOf)];
}

/** The rows on show, top to bottom. Only open branches are looked up. */
export function treeRows(open: OpenBranches, lookUp: PageLookUp, current?: Current): Row[] {
  const rows: Row[] = [{ type: 'object', key: keyOf(METASTORE), level: 1, node: METASTORE }];
  const path = current?.section ? [...current.ancestors, current] : [];
  const pathKeys = [current?.section, ...path.map(keyOf)];

  function addBranch(parentKey: string, level: number, input: QueryInput<'children'>): void {
    const pages = open.get(parentKey);
    if (!pages) return;
    const { nodes, total, tail } = loadBranch(lookUp, input, pages);
    // The way to the current object is pinned first when it lies beyond the loaded pages, which may be thousands away.
    const onPath = path[pathKeys.indexOf(parentKey)];
    const isPinned = onPath && tail && nodes.length > 0 && !nodes.some((node) => keyOf(node) === keyOf(onPath));
    (isPinned ? [onPath, ...nodes] : nodes).forEach((node, index) => {
      const key = keyOf(node);
      const isOpen = node.hasChildren ? open.has(key) : undefined;
      rows.push({ type: 'object', key, level, parentKey, node, isOpen, position: { index, of: total } });
      if (isOpen) addBranch(key, level + 1, childrenOf(node));
    });
    if (tail) rows.push({ ...tail, key: `${parentKey} ${nodes.length}`, level, parentKey });
  }

  for (const [section, label] of Object.entries(SECTIONS) as [Section, string][]) {
    rows.push({ type: 'section', key: section, level: 1, label, isOpen: open.has(section) });
    addBranch(section, 2, { section, limit: PAGE_SIZE });
  }
  return rows;
}

interface Branch {
  nodes: TreeNode[];
  total: number;
  /** What follows the nodes, unless they are all there is. */
  tail?: { type: 'loading' | 'more' | 'empty' | 'failed'; label: string };
}

/** Each cursor comes from the page before as it is now, so a refresh leaves no gap between pages. */
function loadBranch(lookUp: PageLookUp, input: QueryInput<'children'>, pages: number): Branch {
  const branch: Branch = { nodes: [], total: 0 };
  let cursor: string | undefined;
  for (let page = 0; page < pages; page++) {
    const { data, error } = lookUp({ ...input, cursor });
    if (isNoRecord(error)) return { ...branch, tail: { type: 'empty', label: 'No record' } };
    if (error) return { ...branch, tail: { type: 'failed', label: error.message } };
    if (!data) return { ...branch, tail: { type: 'loading', label: 'Loading…' } };
    branch.nodes.push(...data.items);
    branch.total = data.total;
    if (branch.nodes.length === 0) return { ...branch, tail: { type: 'empty', label: 'Nothing that you can see' } };
    if (!data.next) return branch;
    cursor = data.next;
  }
  return { ...branch, tail: { type: 'more', label: 'Show more' } };
}
