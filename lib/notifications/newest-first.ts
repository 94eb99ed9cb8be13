import { z } from 'zod';
import { decodeJsonCursor, encodeCursor, pageFields, pageSize, type Page, type PageRequest } from '@/lib/paging';

export const pageInput = z.strictObject(pageFields);

interface Window {
  where: { id?: { lt: number } };
  orderBy: { id: 'desc' };
  take: number;
}

/** One page of a table whose ids count up. */
export async function newestFirst<Row extends { id: number }>(
  request: PageRequest,
  find: (window: Window) => Promise<Row[]>,
): Promise<Omit<Page<Row>, 'total'>> {
  const size = pageSize(request);
  const where = request.cursor ? { id: { lt: decodeJsonCursor(request.cursor, z.int32()) } } : {};
  const rows = await find({ where, orderBy: { id: 'desc' }, take: size + 1 });
  const items = rows.slice(0, size);
  return { items, next: rows.length > size ? encodeCursor(String(items.at(-1)?.id)) : null };
}
