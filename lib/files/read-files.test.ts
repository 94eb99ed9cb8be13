import { expect, test } from 'vitest';
import { MAX_LINES, MAX_MEGABYTES } from './limits';
import { readFiles } from './read-files';
import { file } from './testing';

const HEADER = 'Principal,ActionType,ObjectType,ObjectKey';
const ROWS = 'équipe,USE CATALOG,CATALOG,c\nann@example.com,SELECT,TABLE,c.s.raw-orders\n';
const CLEAN = `${HEADER}\n${ROWS}`;

async function factsIn(content: string | Uint8Array, name = 'a.csv') {
  const [read] = await readFiles([file(name, content)]);
  return 'rows' in read ? read.rows.map(({ file, line, ...fact }) => fact) : read.statements;
}

test.each(
  Object.entries({
    clean: CLEAN,
    semicolons: CLEAN.replaceAll(',', ';'),
    tabs: CLEAN.replaceAll(',', '\t'),
    'a byte order mark': `\ufeff${CLEAN}`,
    'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    'UTF-16, big-endian': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    'another letter case': `principal,ACTION_TYPE,Object Type,objectkey\n${ROWS.replace('USE CATALOG,CATALOG,c', 'use_catalog,Catalog,C')}`,
    'another order, and more columns':
      'ObjectKey,note,ObjectType,ActionType,Principal\nc,"a, ""b""\nc",CATALOG,USE CATALOG,équipe\nc.s.raw-orders,,TABLE,SELECT,ann@example.com',
    'tabs, with an empty first column': CLEAN.replaceAll(',', '\t').replace(/^(?=.)/gm, '\t'),
    padding: CLEAN.replaceAll(',', ' \u00a0, '),
    'quotes with padding': CLEAN.replace(/[^,\n]+/g, ' " $& " '),
    'blank rows': `\n${HEADER}\n,,,\n  \n${ROWS}\n`,
    'a title': `Grants; "Q1, all of them\nsep=,\n\n${CLEAN}`,
    'a second header': `${HEADER}\néquipe,USE CATALOG,CATALOG,c\nObjectKey,ObjectType,ActionType,Principal\nc.s.raw-orders,TABLE,SELECT,ann@example.com`,
    backticks: CLEAN.replace('raw-orders', '`$&`').replace('ann@example.com', '`$&`'),
  }),
)('reads a table with %s', async (_, content) => {
  expect(await factsIn(content)).toEqual([
    { type: 'grant', grantee: 'équipe', privilege: 'USE CATALOG', kind: 'CATALOG', name: 'c', covers: 'grants' },
    {
      type: 'grant',
      grantee: 'ann@example.com',
      privilege: 'SELECT',
      kind: 'TABLE',
      name: 'c.s.raw-orders',
      covers: 'grants',
    },
  ]);
});

test.each(['2031-03-14T17:30:00Z', '2031-03-14 17:30:00Z', '2031-03-14T19:30:00.000+0200', '2031-03-14 12:30-05:00'])(
  'reads the end %s',
  async (time) => {
    const facts = await factsIn(`${HEADER},Until\ng,SELECT,TABLE,c.s.t,${time}`);
    expect(facts).toMatchObject([{ until: Date.UTC(2031, 2, 14, 17, 30) }]);
  },
);

test.each([
  ['', undefined, 'The file is empty'],
  ['a,b\n1,2', undefined, 'No header was recognised'],
  ['Title\nPrincipal,ActionType,ObjectType\ng,SELECT,TABLE', 2, 'lacks ObjectKey'],
  [`${HEADER},principal\n`, 1, 'Principal twice'],
  [`${HEADER},group,member\n`, 1, 'fits both'],
  [`${ROWS}${HEADER}`, 1, 'above the header'],
  [Buffer.from(CLEAN, 'latin1'), 2, 'not text in UTF-8'],
  [Buffer.from('PK\x03\x04\x14\0\0\0', 'latin1'), undefined, 'not an .xlsx workbook'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 1, 'from a workbook'],
  [`${HEADER},Until\ng,SELECT,TABLE,c.s.t,01/02/2031`, 2, 'Until takes a time'],
  [`${HEADER},Until\ng,SELECT,TABLE,c.s.t,2031-03-14 17:30:00`, 2, 'Until takes a time'],
  ['group,member\nsales,#N/A', 2, 'spreadsheet error #N/A'],
  [`${CLEAN}"g,SELECT,TABLE,c.s.t\n${ROWS}`, 4, 'quotation mark'],
  [`${HEADER},note\r\ng,SELECT,TABLE,c.s.t,"two\r\nlines"\r\n\r\n,SELECT,TABLE,c.s.t`, 5, 'Principal is empty'],
  [`${CLEAN}g,SELECT,TABLE`, 4, 'this row has 3'],
  ['group,member\nSales, Europe,ann@example.com', 2, 'this row has 3'],
  [`${HEADER}\ng,"SELECT, MODIFY",TABLE,c.s.t`, 2, 'one keyword a row'],
  [`${HEADER}\ng,SELECT,TABLE,c.\`s.t\``, 2, 'holds a period'],
  ['recipient,ActionType,ObjectType,ObjectKey\nacme,SELECT,TABLE,c.s.t', 2, 'on shares only'],
])('refuses a table, naming the line and cause (%#)', async (content, line, cause) => {
  const error = await factsIn(content).catch((thrown) => thrown);
  expect(error.message).toMatch(/^a\.csv: /);
  expect(error.message).toContain(cause);
  expect(error.position?.line).toBe(line);
});

test('counts lines across the chunks of a long file', async () => {
  await expect(factsIn(`${HEADER}\n${ROWS.repeat(3000)}g,,TABLE,c.s.t`)).rejects.toMatchObject({
    position: { line: 6002 },
  });
});

test('knows a script by its name, and a notebook by its first line', async () => {
  expect(await factsIn('DROP CATALOG c', 'A.SQL')).toMatchObject([{ statement: { type: 'change' } }]);
  expect(await factsIn('-- Databricks notebook source\nDROP CATALOG c', 'a.txt')).toMatchObject([
    { statement: { type: 'change' } },
  ]);
});

test('refuses files that are together past a limit, before parsing them', async () => {
  const half = file('a.csv', 'x\n'.repeat(MAX_LINES / 2));
  await expect(readFiles([half, half, file('b.csv', 'x')])).rejects.toThrow('3,000,000 lines');
  await expect(readFiles([file('a.csv', new Uint8Array(MAX_MEGABYTES * 2 ** 20 + 1))])).rejects.toThrow('300 MB');
});
