import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { Meter } from '@/lib/commands/import/meter';
import { Allowance, MAX_MEGABYTES } from '../limits';
import { readFiles } from '../read-files';
import { file } from '../testing';
import { readWorkbook } from './workbook';

const HEADER = ['Principal', 'ActionType', 'ObjectType', 'ObjectKey'];

type Rows = (string | number | null)[][];

async function workbook(sheets: Record<string, Rows>) {
  const bytes = await writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
  return file('a.xlsx', bytes);
}

/** An archive's parts without its directory. Each claims the size that is given, or else its true one. */
function archive(...parts: [name: string, content: string | Buffer, claimed?: number][]) {
  const chunks = parts.flatMap(([name, content, claimed = content.length]) => {
    const packed = deflateRawSync(content, { level: 1 });
    const head = Buffer.from(`504b0304140000000800${'00'.repeat(20)}`, 'hex');
    head.writeUInt32LE(packed.length, 18);
    head.writeUInt32LE(claimed, 22);
    head.writeUInt16LE(name.length, 26);
    return [head, Buffer.from(name), packed];
  });
  return file('a.xlsx', Buffer.concat([...chunks, Buffer.from(`504b0506${'00'.repeat(18)}`, 'hex')]));
}

function oneSheet(rows: string) {
  const rels = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  return archive(
    ['xl/workbook.xml', `<workbook xmlns:r="${rels}"><sheets><sheet name="A" r:id="r1"/></sheets></workbook>`],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships><Relationship Id="r1" Type="${rels}/worksheet" Target="a.xml"/></Relationships>`,
    ],
    ['xl/a.xml', `<worksheet><sheetData>${rows}</sheetData></worksheet>`],
  );
}

test('reads the table on each sheet, and says which sheets have none', async () => {
  const [read] = await readFiles([
    await workbook({
      Notes: [['Exported by the platform team']],
      Grants: [['Grants'], [], [null, ...HEADER], [null, ' équipe ', 'use_catalog', 'CATALOG', 2024]],
      Members: [['group', 'member'], ['équipe', 'ann@example.com'], ['empty']],
    }),
  ]);
  expect(read).toMatchObject({
    titles: ['SHOW GRANTS output', 'group members'],
    count: 3,
    skipped: [expect.stringContaining('sheet Notes')],
    rows: [
      { grantee: 'équipe', privilege: 'USE CATALOG', name: '2024', line: 4 },
      { group: 'équipe', member: 'ann@example.com' },
      { group: 'empty', member: null },
    ],
  });
});

test('names the sheet and row at fault', async () => {
  const rows = Array.from({ length: 300 }, () => ['g', 'SELECT', 'TABLE', 'c.s.t']);
  const bad = await workbook({ Good: [HEADER], Bad: [HEADER, ...rows, ['g', null, 'TABLE', 'c.s.t']] });
  await expect(readFiles([bad])).rejects.toMatchObject({
    message: 'a.xlsx, sheet Bad: The column ActionType is empty.',
    position: { line: 302 },
  });
});

test('refuses a small file that unpacks past the limit, whatever size it claims', async () => {
  const allowance = new Allowance();
  allowance.spendBytes((MAX_MEGABYTES - 2) * 2 ** 20);
  const { bytes } = archive(['a.xml', Buffer.alloc(2 ** 22), 10]);
  await expect(readWorkbook('a.xlsx', bytes, { allowance, meter: new Meter() })).rejects.toThrow('300 MB');
  await expect(readFiles([archive(['a.xml', 'x', 2 ** 31])])).rejects.toThrow('300 MB');
});

test('refuses a sheet whose one cell is billions of cells from its corner', async () => {
  const sparse = oneSheet('<row r="200000"><c r="XFD200000"><v>1</v></c></row>');
  await expect(readFiles([sparse])).rejects.toThrow('spans far more cells');
});

test("refuses a formula's error, which would read as an empty cell", async () => {
  const sheet = '<worksheet><sheetData><row r="2"><c r="E2" s="1" t="e"><v>#N/A</v></c></row></sheetData></worksheet>';
  await expect(readFiles([archive(['xl/a.xml', sheet])])).rejects.toThrow(
    'a.xlsx: Cell E2 of a sheet holds a spreadsheet error',
  );
});

test.each([
  '<c r="E2"><f>A1+30</f><v></v></c>',
  '<c r="E2" s="1"><f>IF(A1&gt;0,B1,"")</f><v /></c>',
  '<c r="E2" t="str"><f>A1</f></c>',
  '<x:c r="E2"><x:f t="shared" si="0"/></x:c>',
])('refuses %s, a formula without a stored value', async (cell) => {
  const sheet = `<worksheet><sheetData><row r="2"><c r="D2"><f>A1</f><v>1</v></c>${cell}</row></sheetData></worksheet>`;
  await expect(readFiles([archive(['xl/a.xml', sheet])])).rejects.toThrow(
    'a.xlsx: Cell E2 of a sheet holds a formula that was never computed',
  );
});

test('reads a formula by its stored value, which may be empty text', async () => {
  const formula = (cell: string, value: string) => `<c r="${cell}" t="str"><f>Z9</f><v>${value}</v></c>`;
  const rows = `<row r="1">${formula('A1', 'group')}${formula('B1', 'member')}</row>
    <row r="2">${formula('A2', 'team')}${formula('B2', '')}</row>`;
  const [read] = await readFiles([oneSheet(rows)]);
  expect(read.rows).toMatchObject([{ group: 'team', member: null }]);
});

test('refuses a workbook that is cut short', async () => {
  const { bytes } = await workbook({ Grants: [HEADER] });
  for (const share of [0.1, 0.5]) {
    const cut = file('a.xlsx', bytes.subarray(0, bytes.length * share));
    await expect(readFiles([cut])).rejects.toThrow('a.xlsx: This is not an .xlsx workbook');
  }
});
