import type { ObjectRef } from '@/lib/evaluator/names';
import { sqlSpelling } from '@/lib/evaluator/privileges';

export type Params = Record<string, string | null | undefined>;

/** Adds the parameters that have a value and that `href` does not set already. */
export function withParams(href: string, params: Params): string {
  const [path, query] = href.split('?');
  const search = new URLSearchParams(query);
  for (const [key, value] of Object.entries(params)) {
    if (value && !search.has(key)) search.set(key, value);
  }
  const text = search.toString();
  return text ? `${path}?${text}` : (path as string);
}

/** Queries and commands refuse unknown fields, so an object from one answer is cut down before it goes into the next. */
export function plainRef({ kind, name }: ObjectRef): ObjectRef {
  return { kind, name };
}

/** Where an object's page is: /catalog/table/retail.gold.daily_sales?tab=permissions. */
export function objectHref({ kind, name }: ObjectRef, params: Params = {}): string {
  const segments = [kind.toLowerCase().replaceAll(' ', '_'), name].filter(Boolean).map(encodeURIComponent);
  return withParams(`/catalog/${segments.join('/')}`, params);
}

/** The object that a path made by `objectHref` names. */
export function objectAt(pathname: string): ObjectRef | undefined {
  const [, kind, name = ''] = /^\/catalog\/([^/]+)(?:\/([^/]+))?$/.exec(pathname) ?? [];
  if (!kind) return undefined;
  return { kind: sqlSpelling(decodeURIComponent(kind)), name: decodeURIComponent(name) };
}
