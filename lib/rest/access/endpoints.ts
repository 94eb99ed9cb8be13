import type { Endpoint } from '../endpoint';
import { accessRequestEndpoints } from './access-requests';
import { bindingEndpoints } from './bindings';
import { destinationEndpoints } from './destinations';
import { metastoreEndpoints } from './metastores';
import { permissionEndpoints } from './permissions';
import { tagPolicyEndpoints } from './tag-policies';
import { tagEndpoints } from './tags';

export const accessEndpoints: Endpoint[] = [
  ...permissionEndpoints,
  ...bindingEndpoints,
  ...metastoreEndpoints,
  ...tagEndpoints,
  ...tagPolicyEndpoints,
  ...accessRequestEndpoints,
  ...destinationEndpoints,
];
