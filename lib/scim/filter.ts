import { parse, Tester, type Compare, type Filter } from 'scim2-parse-filter';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import { refuse } from './replies';
import { attributeKey, isObject } from './types';

const MAX_FILTER_LENGTH = 4096;
const MAX_FILTER_DEPTH = 32;

/** Its attribute paths come back as `attributeKey` gives them. */
export function parseFilter(text: string): Filter {
  // Line breaks in an unclosed string would take the parser's pattern exponential time.
  if (text.length > MAX_FILTER_LENGTH || /[\p{Cc}\p{Surrogate}]/u.test(text)) {
    refuse('invalidFilter', `A filter has at most ${MAX_FILTER_LENGTH} characters, and no control character.`);
  }
  requireShallow(text);
  try {
    return normalized(parse(text));
  } catch (error) {
    return refuse('invalidFilter', `The filter '${text}' cannot be read: ${(error as Error).message}`);
  }
}

function requireShallow(text: string): void {
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"?|[()[\]]/g)) {
    if (token === ')' || token === ']') depth--;
    else if (!token.startsWith('"') && ++depth > MAX_FILTER_DEPTH) {
      refuse('invalidFilter', `A filter's brackets nest at most ${MAX_FILTER_DEPTH} deep.`);
    }
  }
}

function normalized(filter: Filter): Filter {
  if ('filters' in filter) return { ...filter, filters: filter.filters.map(normalized) };
  if (filter.op === 'not') return { ...filter, filter: normalized(filter.filter) };
  const attrPath = attributeKey(filter.attrPath);
  if (filter.op === '[]') return { ...filter, attrPath, valFilter: normalized(filter.valFilter) };
  if (filter.op === 'pr' || typeof filter.compValue !== 'string') return { ...filter, attrPath };
  // Of JSON's escapes, the parser undoes only the quote's.
  const compValue = filter.compValue.replace(/\\(u[\da-fA-F]{4}|[\\/])/g, (code) => JSON.parse(`"${code}"`) as string);
  return { ...filter, attrPath, compValue };
}

/** The top-level attributes that it looks at. */
export function attributesIn(filter: Filter): string[] {
  if ('filters' in filter) return filter.filters.flatMap(attributesIn);
  return filter.op === 'not' ? attributesIn(filter.filter) : filter.attrPath.split('.', 1);
}

/** Adds what the library leaves out of the standard: letter case, and lists of complex values. */
class AttributeTester extends Tester {
  constructor(private readonly caseExact: readonly string[]) {
    super();
  }

  override test(resource: unknown, filter: Filter): boolean {
    if (filter.op === '[]') return this.someAt(filter, resource, (entry) => this.test(entry, filter.valFilter));
    if (!('compValue' in filter)) return super.test(resource, filter);
    return this.someAt(filter, resource, (found) => this.compare(isObject(found) ? found.value : found, filter));
  }

  private someAt({ attrPath }: { attrPath: string }, resource: unknown, holds: (found: unknown) => boolean): boolean {
    return this.attrTest(this.attrPath(attrPath), resource, (found: unknown) => [found].flat().some(holds));
  }

  private compare(found: unknown, { op, attrPath, compValue }: Compare): boolean {
    if (typeof found !== 'string' && typeof found !== 'boolean') return false;
    const isExact = (op === 'eq' || op === 'ne') && this.caseExact.includes(attrPath);
    const fold = (text: string): string => (isExact ? text : text.toLowerCase());
    return this[op](fold(String(found)), compValue === null ? null : fold(String(compValue)));
  }
}

/** Groups may differ by case alone, and a provider that took one for the other would fill the wrong one. */
export function matcherOf(filter: Filter, kind?: PrincipalKind): (resource: object) => boolean {
  const tester = new AttributeTester(kind === 'GROUP' ? ['externalid', 'displayname'] : ['externalid']);
  return (resource) => tester.test(resource, filter);
}
