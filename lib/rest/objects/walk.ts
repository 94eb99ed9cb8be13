import type { Securable } from '@/lib/evaluator/facts';
import { KIND_RULES, type Kind } from '@/lib/evaluator/kinds';
import { fullName, levelsOf } from '@/lib/evaluator/names';
import { partitionPoint } from '@/lib/evaluator/order';
import type { Viewer } from '@/lib/evaluator/viewer';
import { decodeCursor, encodeCursor } from '@/lib/paging';
import { sizeOfPage, type PageQuery, type PageRules } from '../paging';

export interface Search {
  root: Securable;
  kinds: readonly [Kind, ...Kind[]];
  /** Asked of the containers on the way too. */
  admits(object: Securable): boolean;
}

function* walk(viewer: Viewer, search: Search, container: Securable, after: readonly string[]): Generator<Securable> {
  const [from = '', ...deeper] = after;
  const holdsThem = container.kind === KIND_RULES[search.kinds[0]].parent;
  const kinds: readonly string[] = holdsThem ? search.kinds : ['CATALOG', 'SCHEMA'];
  const children = viewer.state.childrenOf(container.id);
  for (let index = partitionPoint(children, ({ name }) => name < from); index < children.length; index++) {
    const child = children[index] as Securable;
    if (!kinds.includes(child.kind) || !viewer.sees(child) || !search.admits(child)) continue;
    if (!holdsThem) yield* walk(viewer, search, child, child.name === from ? deeper : []);
    else if (child.name !== from) yield child;
  }
}

/** One page of what the viewer sees under a root, by name. It resumes at the token, so a late page costs no more. */
export function pageUnder(
  viewer: Viewer,
  search: Search,
  query: PageQuery,
  rules?: PageRules,
): { objects: Securable[]; next_page_token?: string } {
  const { state } = viewer;
  const size = sizeOfPage(query, rules);
  const after = query.page_token ? decodeCursor(query.page_token).split('.') : [];
  const objects: Securable[] = [];
  for (const object of walk(viewer, search, search.root, after.slice(levelsOf(state, search.root).length))) {
    if (objects.length === size) {
      return { objects, next_page_token: encodeCursor(fullName(state, objects.at(-1) as Securable)) };
    }
    objects.push(object);
  }
  return { objects };
}
