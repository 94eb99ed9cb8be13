import { Meter } from '@/lib/commands/import/meter';
import { inFile } from '@/lib/commands/import/rows';
import { fail, GrantlineError } from '@/lib/evaluator/errors';
import type { ParameterValues } from '@/lib/sql/parse';
import { isScim, ScimLists } from './json/scim';
import { isTerraform, readTerraform } from './json/terraform';
import { Allowance, requireFewBytes } from './limits';
import { isScript, readScriptFile, type Script } from './scripts';
import { csvSheet } from './tables/csv';
import { readTable, type Table } from './tables/read-table';
import { isZip, readWorkbook } from './tables/workbook';
import { requireReadable, textOf } from './text';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export type ReadFile = { name: string } & (Table | Script);

export interface ReadOptions {
  params?: ParameterValues;
  meter?: Meter;
  signal?: AbortSignal;
}

/** Recognises and parses each file, without a look at the metastore. */
export async function readFiles(
  files: readonly InputFile[],
  { params, meter = new Meter(), signal }: ReadOptions = {},
): Promise<ReadFile[]> {
  const sizes = files.map(({ bytes }) => bytes.length);
  requireFewBytes(sizes);
  meter.begin(
    'reading',
    sizes.reduce((sum, size) => sum + size, 0),
  );
  const allowance = new Allowance();
  const texts: (string | null)[] = [];
  for (const { bytes } of files) {
    const text = isZip(bytes) ? null : textOf(bytes);
    texts.push(text);
    if (text === null) continue;
    allowance.spendBytes(bytes.length);
    allowance.spendLinesOf(text);
    await meter.pause();
  }

  const scim = new ScimLists(meter);
  async function contentOf({ name, bytes }: InputFile, text: string | null): Promise<Table | Script> {
    if (text === null) return readWorkbook(name, bytes, { allowance, meter, signal });
    if (!isScript(name, text) && !isJson(name, text)) return readTable(name, csvSheet(text, meter));
    const content = await (isScript(name, text) ? readScriptFile(name, text, meter, params) : readJson(name, text));
    meter.advance(bytes.length);
    return content;
  }
  function readJson(name: string, text: string): Promise<Table> {
    const json = jsonOf(name, text);
    return isTerraform(json) ? readTerraform(name, json, meter) : scim.add(name, json);
  }

  const read: ReadFile[] = [];
  for (const [index, file] of files.entries())
    read.push({ name: file.name, ...(await contentOf(file, texts[index] ?? null)) });
  await scim.resolve();
  return read;
}

/** A table's title may start with a bracket too. */
function isJson(name: string, text: string): boolean {
  return (/\.json$/i.test(name) && text.trim() !== '') || /^\s*(\{\s*"|\[\s*[{\]])/.test(text);
}

function jsonOf(name: string, text: string): unknown {
  try {
    requireReadable(text, 1);
    const json: unknown = JSON.parse(text);
    if (isTerraform(json) || isScim(json)) return json;
    return fail('INVALID', "This JSON is neither a SCIM list nor the output of 'terraform show -json'.");
  } catch (error) {
    throw inFile(error instanceof SyntaxError ? notJson(error, text) : error, name);
  }
}

/** The parser's own message is not passed on, since it quotes the text, and a Terraform state holds secrets. */
function notJson({ message }: SyntaxError, text: string): GrantlineError {
  const [, offset] = /at position (\d+)/.exec(message) ?? [];
  const position = offset ? { line: text.slice(0, Number(offset)).split('\n').length } : undefined;
  return new GrantlineError(
    'INVALID',
    'This is not valid JSON. It may be cut short, or have other text in it.',
    position,
  );
}
