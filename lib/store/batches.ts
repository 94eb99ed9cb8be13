/** Below the number of parameters that either database takes in a query. */
const KEYS_PER_QUERY = 500;

export async function inBatches<Key, Row>(
  keys: readonly Key[],
  find: (batch: Key[]) => Promise<Row[]>,
): Promise<Row[]> {
  const found: Row[][] = [];
  for (let start = 0; start < keys.length; start += KEYS_PER_QUERY)
    found.push(await find(keys.slice(start, start + KEYS_PER_QUERY)));
  return found.flat();
}
