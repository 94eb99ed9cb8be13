import { accessEndpoints } from './access/endpoints';
import type { Endpoint } from './endpoint';
import { objectEndpoints } from './objects';

/** Every call that is served. The first that matches answers. */
export const ENDPOINTS: readonly Endpoint[] = [...objectEndpoints, ...accessEndpoints];
