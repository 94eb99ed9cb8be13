import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { Reader } from '@/lib/gate/gate';
import { revisionField } from '@/lib/history/past';
import { Pacer } from '@/lib/pacer';
import { objectFields } from '@/lib/questions/fields';
import { CSV } from './csv';
import type { Format } from './format';
import { reportOn, type ExportReport } from './report';
import { objectScope, withChangeSet, type Scope } from './scope';
import { SQL } from './sql';
import { TERRAFORM } from './terraform';

const CHUNK_LENGTH = 65_536;
const NOT_EXPORTED =
  'Objects, principals, memberships, workspace bindings and who may assign governed tags are not part of an export.';

/** An object, a change set, or with neither the metastore. */
export const exportInput = z.strictObject({
  format: z.enum(['sql', 'terraform', 'csv']),
  kind: objectFields.kind.optional(),
  name: objectFields.name,
  revision: revisionField.optional(),
});
export type ExportInput = z.output<typeof exportInput>;

const FORMATS: Record<ExportInput['format'], Format> = { sql: SQL, terraform: TERRAFORM, csv: CSV };

export interface Export {
  report: ExportReport;
  mediaType: string;
  /** Made as it is read. */
  text: AsyncGenerator<string, void>;
}

/** The export can be read until `work` ends, and stays on the reader's revision meanwhile. */
export function withExport<Result>(
  reader: Reader,
  { format: formatName, kind, name, revision }: ExportInput,
  work: (exported: Export) => Result | Promise<Result>,
): Promise<Result> {
  const format = FORMATS[formatName];
  const exportOf = async (scope: Scope): Promise<Result> => {
    const report = await reportOn(scope, format);
    const heading = [
      `${scope.title}, ${scope.isChangeSet ? 'in' : 'at'} revision ${scope.revision} of Grantline.`,
      NOT_EXPORTED,
      ...(format.advice ? [format.advice] : []),
      ...report.warnings,
    ];
    const text = inChunks(format.print(scope.changes(), heading, scope.isChangeSet));
    return work({ report, mediaType: format.mediaType, text });
  };
  if (kind === undefined && name !== '') fail('INVALID', "Give the object's kind with its name.");
  if (revision === undefined) return exportOf(objectScope(reader, { kind: kind ?? 'METASTORE', name }));
  if (kind !== undefined) fail('INVALID', 'Export an object or a revision, and not both.');
  return withChangeSet(reader, revision, exportOf);
}

export function exportReport(reader: Reader, input: ExportInput): Promise<ExportReport> {
  return withExport(reader, input, ({ report }) => report);
}

async function* inChunks(pieces: Iterable<string>): AsyncGenerator<string, void> {
  const pacer = new Pacer();
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length >= CHUNK_LENGTH) {
      yield chunk;
      chunk = '';
    }
    await pacer.pause();
  }
  if (chunk) yield chunk;
}
