import { impactLines } from '@/lib/access/impact-lines';
import type { Progress } from '@/lib/commands/import/meter';
import { inWords } from '@/lib/evaluator/names';
import { counted, formatCount } from '@/lib/evaluator/words';
import { EFFECTS, SECTIONS, type Entry, type ImportReport, type Sample } from './report';

const DEFAULTS_GO =
  "These files name the catalog main, so set-up's untouched defaults there go: they could give access that your real metastore does not.";

const STAGES: Record<Progress['stage'], string> = {
  reading: 'Reading the files',
  planning: 'Working out the changes',
  comparing: 'Working out what they do',
  saving: 'Saving',
};

export function progressInWords({ stage, fraction }: Progress): string {
  return `${STAGES[stage]}…${fraction === null ? '' : ` ${Math.floor(100 * fraction)}%`}`;
}

export function withRest({ total, items }: Sample<string>): string[] {
  return total > items.length ? [...items, `and ${formatCount(total - items.length)} more`] : items;
}

export function fileInWords({ title, count: number, unit }: ImportReport['files'][number]): string {
  return `${title}, ${counted(number, unit)}`;
}

/** What to know before trusting the answers that follow from an import. */
export function warningsOf(report: ImportReport): string[] {
  const warnings: [Sample<string>, string][] = [
    [report.unrecognisedPrivileges, 'Unrecognised privileges, which are kept and give nothing'],
    [report.unrecognisedKinds, 'Unrecognised kinds of object, which are kept and give nothing'],
    [report.inapplicable, 'Privileges that do not apply where they stand, which are kept and give nothing'],
    [report.lookAlikes, 'Names that look alike, and are kept apart'],
    [report.groupsWithUnknownMembers, 'Groups whose members are unknown until a membership file lists them'],
  ];
  return [
    ...(report.removesDefaults ? [DEFAULTS_GO] : []),
    ...warnings.flatMap(([sample, lead]) => (sample.total > 0 ? `${lead}: ${withRest(sample).join(', ')}.` : [])),
  ];
}

function entryInWords({ note, ...named }: Entry): string {
  return `${inWords(named)}${note && `: ${note}`}`;
}

export function lossesInLines({ losses }: Pick<ImportReport, 'losses'>): string[] {
  if (losses.length === 0) return [];
  return [`Lost (${formatCount(losses.length)}):`, ...losses.map((loss) => `  ${loss.what}, ${entryInWords(loss)}`)];
}

/** Every loss comes first. A sample of what is changed follows, and in a dry run one of what is added. */
export function reportInLines(report: ImportReport, dryRun: boolean): string[] {
  const changes = SECTIONS.flatMap((section) =>
    EFFECTS.flatMap((effect) => {
      const { total, items } = report[section][effect];
      if (total === 0) return [];
      const isListed = effect === 'changed' || (effect === 'added' && dryRun);
      const listed = isListed ? withRest({ total, items: items.map(entryInWords) }) : [];
      return [`${counted(total, section.slice(0, -1))} ${effect}`, ...listed.map((line) => `  ${line}`)];
    }),
  );
  const outcome = dryRun
    ? `Dry run: ${counted(report.changeCount, 'change')} would be made, and nothing was saved.`
    : `Saved ${counted(report.changeCount, 'change')} as revision ${report.revision}.`;
  return [
    ...report.files.map((file) => `${file.name}: ${fileInWords(file)}`),
    ...lossesInLines(report),
    ...changes,
    ...withRest(report.skipped),
    ...warningsOf(report),
    ...(report.impact ? impactLines(report.impact) : []),
    report.changeCount === 0 ? 'No change: the files hold nothing new.' : outcome,
  ];
}
