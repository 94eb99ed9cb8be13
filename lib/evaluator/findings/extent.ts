import type { Finding } from './finding';
import { SEVERITIES, type Severity } from './types';

/** How far a finding goes, kept with a dismissal to tell later whether it has become worse. */
export interface Extent {
  severity: Severity;
  /** Of the objects, people and other facts that it takes in. */
  ids: number[];
  privileges: string[];
  /** How many times someone has a privilege on an object through it. */
  size: number;
}

export function extentOf({ severity, stakes = [], factors = [] }: Finding): Extent {
  const ids = new Set(factors);
  let size = 0;
  for (const { objects, people } of stakes) {
    for (const { id } of objects) ids.add(id);
    for (const { id } of people ?? []) ids.add(id);
    size += objects.length * (people?.length ?? 1);
  }
  return { severity, ids: [...ids], privileges: [...new Set(stakes.map(({ privilege }) => privilege))], size };
}

function goesBeyond<Item>(items: readonly Item[], bounds: readonly Item[]): boolean {
  const known = new Set(bounds);
  return items.some((item) => !known.has(item));
}

export function isWorse(now: Extent, then: Extent): boolean {
  return (
    SEVERITIES.indexOf(now.severity) < SEVERITIES.indexOf(then.severity) ||
    now.size > then.size ||
    goesBeyond(now.privileges, then.privileges) ||
    goesBeyond(now.ids, then.ids)
  );
}
