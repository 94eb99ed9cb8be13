import { BOM } from '@/lib/download';
import type { Table } from '@/lib/questions/question';
import { saveFile } from './csv-link';

/** For rows that the browser already has. */
export async function saveCsv(fileName: string, table: Table): Promise<void> {
  const { toCsv } = await import('@/lib/questions/question');
  // The BOM makes Excel read it as UTF-8.
  saveFile(fileName, new Blob([BOM, toCsv(table)]));
}
