import { inFile } from '@/lib/commands/import/rows';
import { readScript } from '@/lib/sql/run';
import type { ParameterValues } from '@/lib/sql/parse';
import type { LocatedStatement } from '@/lib/sql/statements';
import { requireFewBytes, requireFewLines } from './limits';
import { csvSheet } from './tables/csv';
import { readTable, type Table } from './tables/read-table';
import { requireReadable, textOf } from './text';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export interface Script {
  title: string;
  statements: LocatedStatement[];
}

export type ReadFile = { name: string } & (Table | Script);

const NOTEBOOK_START = '-- Databricks notebook source';

/** Recognises and parses each file, without a look at the metastore. */
export async function readFiles(files: readonly InputFile[], params?: ParameterValues): Promise<ReadFile[]> {
  requireFewBytes(files.map(({ bytes }) => bytes.length));
  const texts = files.map(({ bytes }) => textOf(bytes));
  requireFewLines(texts);
  const read: ReadFile[] = [];
  for (const [index, { name }] of files.entries()) {
    const text = texts[index] as string;
    const isScript = /\.sql$/i.test(name) || text.startsWith(NOTEBOOK_START);
    read.push({ name, ...(await (isScript ? scriptOf(name, text, params) : readTable(name, csvSheet(text)))) });
  }
  return read;
}

async function scriptOf(name: string, text: string, params?: ParameterValues): Promise<Script> {
  try {
    requireReadable(text, 1);
    const title = text.startsWith(NOTEBOOK_START) ? 'SQL notebook' : 'SQL script';
    return { title, statements: await readScript(text, params) };
  } catch (error) {
    throw inFile(error, name);
  }
}
