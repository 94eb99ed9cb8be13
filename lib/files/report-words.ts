import { impactLines } from '@/lib/access/impact-lines';
import { inWords } from '@/lib/evaluator/names';
import { EFFECTS, SECTIONS, type ImportReport, type Sample } from './report';

const DEFAULTS_GO =
  "These files name the catalog main, so set-up's untouched defaults there go: they could give access that your real metastore does not.";

function count(number: number, unit = ''): string {
  return `${number.toLocaleString('en')}${unit && ` ${unit}${number === 1 ? '' : 's'}`}`;
}

export function withRest({ total, items }: Sample<string>): string[] {
  return total > items.length ? [...items, `and ${count(total - items.length)} more`] : items;
}

export function fileInWords({ title, count: number, unit }: ImportReport['files'][number]): string {
  return `${title}, ${count(number, unit)}`;
}

/** What to know before trusting the answers that follow from an import. */
export function warningsOf(report: ImportReport): string[] {
  const warnings: [Sample<string>, string][] = [
    [report.unrecognisedPrivileges, 'Unrecognised privileges, which are kept and give nothing'],
    [report.unrecognisedKinds, 'Unrecognised kinds of object, which are kept and give nothing'],
    [report.inapplicable, 'Privileges that do not apply where they stand, which are kept and give nothing'],
    [report.lookAlikes, 'Names that look alike, and are kept as different principals'],
    [report.groupsWithUnknownMembers, 'Groups whose members are unknown until a membership file lists them'],
  ];
  return [
    ...(report.removesDefaults ? [DEFAULTS_GO] : []),
    ...warnings.flatMap(([sample, lead]) => (sample.total > 0 ? `${lead}: ${withRest(sample).join(', ')}.` : [])),
  ];
}

/** A dry run lists a sample of each sort of change. What is removed or changed is listed either way. */
export function reportInLines(report: ImportReport, dryRun: boolean): string[] {
  const changes = SECTIONS.flatMap((section) =>
    EFFECTS.flatMap((effect) => {
      const { total, items } = report[section][effect];
      if (total === 0) return [];
      const entries = items.map(({ note, ...named }) => `${inWords(named)}${note && `: ${note}`}`);
      const listed = dryRun || effect !== 'added' ? withRest({ total, items: entries }) : [];
      return [`${count(total, section.slice(0, -1))} ${effect}`, ...listed.map((line) => `  ${line}`)];
    }),
  );
  const outcome = dryRun
    ? `Dry run: ${count(report.changeCount, 'change')} would be made, and nothing was saved.`
    : `Saved ${count(report.changeCount, 'change')} as revision ${report.revision}.`;
  return [
    ...report.files.map((file) => `${file.name}: ${fileInWords(file)}`),
    ...changes,
    ...withRest(report.skipped),
    ...warningsOf(report),
    ...(report.impact ? impactLines(report.impact) : []),
    report.changeCount === 0 ? 'No change: the files hold nothing new.' : outcome,
  ];
}
