import { inWords } from '@/lib/evaluator/names';
import { minuteOf } from '@/lib/evaluator/words';
import { differenceOf, isStanding, type ObjectChange, type ObjectDifference } from './difference';

/** What a format makes of one object. What it leaves out is given as sentences. */
interface Tally {
  /** Privileges and owners. */
  written: number;
  timed: string[];
  other: string[];
}

export interface Format {
  extension: string;
  mediaType: string;
  /** What to know before using a file of this kind. */
  advice?: string;
  tally(change: ObjectChange): Tally;
  /** Yields often, if only empty text, so that the caller can let other work in. */
  print(changes: Iterable<ObjectChange>, heading: readonly string[], isChangeSet: boolean): Iterable<string>;
}

export function* standingDifferences(changes: Iterable<ObjectChange>): Generator<ObjectDifference> {
  for (const change of changes) yield differenceOf(change, isStanding);
}

export function timedGrantsIn({ object, grants }: ObjectDifference): string[] {
  return grants.flatMap(({ grantee, leftOut }) =>
    leftOut.map(({ privilege, expiresAt }) => {
      const end = minuteOf(expiresAt as number);
      return `Left out: ${privilege} on ${inWords(object)} to ${grantee}, which ends at ${end}.`;
    }),
  );
}

/** Users' names must not end the line, nor be taken for a parameter that Databricks fills in. */
export function comment(marker: string, sentence: string): string {
  return `${marker} ${sentence.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, '\uFFFD').replaceAll('${', '$ {')}`;
}

export function lines(texts: readonly string[]): string {
  return texts.length > 0 ? `${texts.join('\n')}\n` : '';
}

export function sum<Item>(items: readonly Item[], count: (item: Item) => number): number {
  return items.reduce((total, item) => total + count(item), 0);
}
