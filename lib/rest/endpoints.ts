import type { Endpoint } from './endpoint';

/** Every call that is served. The first that matches answers. */
export const ENDPOINTS: readonly Endpoint[] = [
  // One line for each module.
];
