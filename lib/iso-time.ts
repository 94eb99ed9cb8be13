import { z } from 'zod';

/**
 * ISO 8601, to milliseconds since the epoch. A time needs its offset, and a bare date is its first instant in UTC.
 * Databases write a space for the T, and an offset without its colon.
 */
export const isoTime = z
  .string()
  .overwrite((text) => text.replace(' ', 'T').replace(/(\d[+-]\d\d)(\d\d)$/, '$1:$2'))
  .pipe(z.union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 }), z.iso.date()]))
  .transform(Date.parse);
