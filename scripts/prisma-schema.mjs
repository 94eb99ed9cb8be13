// @ts-check
import { readFileSync } from 'node:fs';

export const DIALECTS = /** @type {const} */ (['sqlite', 'postgresql']);

/**
 * The one schema, with this database as its provider and as the folder of its client.
 * @param {(typeof DIALECTS)[number]} dialect
 * @returns {string}
 */
export function schemaFor(dialect) {
  return readFileSync(new URL('../prisma/schema.prisma', import.meta.url), 'utf8').replaceAll('sqlite"', `${dialect}"`);
}
