import { counted } from '@/lib/evaluator/words';
import { Pacer } from '@/lib/pacer';
import type { Format } from './format';
import type { Scope } from './scope';

const SAMPLE_SIZE = 20;

/** What an export holds, and what it does not. */
export interface ExportReport {
  revision: number;
  fileName: string;
  /** Privileges and owners in the file. */
  written: number;
  /** Timed grants are counted apart from what a format cannot say for other reasons. The file lists them all. */
  leftOut: { timed: number; other: number; sample: string[] };
  /** Grants could be hidden from the caller, whether or not any are. */
  limited: boolean;
  /** The mirror is stale or incomplete. */
  partial: boolean;
  /** The above in sentences, where there is something to say. */
  warnings: string[];
}

export async function reportOn(scope: Scope, format: Format): Promise<ExportReport> {
  const counts = { timed: 0, other: 0 };
  const samples = { timed: [] as string[], other: [] as string[] };
  let written = 0;
  const pacer = new Pacer();
  for (const change of scope.changes()) {
    const tally = format.tally(change);
    written += tally.written;
    for (const why of ['timed', 'other'] as const) {
      counts[why] += tally[why].length;
      samples[why].push(...tally[why].slice(0, SAMPLE_SIZE - samples[why].length));
    }
    await pacer.pause();
  }
  // The others come first, since each needs something done by hand.
  const leftOut = { ...counts, sample: [...samples.other, ...samples.timed].slice(0, SAMPLE_SIZE) };
  const { revision, limited } = scope;
  const fileName = `grants-${scope.name.replace(/[^\w.-]+/g, '_').slice(0, 150)}.${format.extension}`;
  const warnings = warningsOf(scope, leftOut);
  return { revision, fileName, written, leftOut, limited, partial: scope.doubts.length > 0, warnings };
}

function warningsOf({ limited, doubts, isChangeSet }: Scope, leftOut: ExportReport['leftOut']): string[] {
  const are = (count: number, noun: string): string => counted(count, `${noun} is`, `${noun}s are`);
  const own = isChangeSet ? '' : ", and elsewhere only your own and your groups'";
  return [
    limited && `Your view is limited: this has the grants on what you own, manage or have READ METADATA on${own}.`,
    ...doubts,
    leftOut.timed > 0 && `${are(leftOut.timed, 'timed grant')} left out, since Databricks has no end dates.`,
    leftOut.other > 0 && `${are(leftOut.other, 'item')} left out, which this format cannot express.`,
  ].filter((warning) => warning !== false);
}
