import type { Endpoint } from '../endpoint';
import { collectionEndpoints } from './handlers';
import { catalogs, schemas } from './kinds/containers';
import { functions } from './kinds/functions';
import { modelEndpoints, models } from './kinds/models';
import { cleanRooms, connections, externalMetadata } from './kinds/outside';
import { providers, recipients, shares, sharingEndpoints } from './kinds/sharing';
import { credentials, externalLocations, storageCredentials, volumes } from './kinds/storage';
import { tableEndpoints, tables } from './kinds/tables';

export const COLLECTIONS = [
  catalogs,
  schemas,
  tables,
  volumes,
  functions,
  models,
  storageCredentials,
  credentials,
  externalLocations,
  connections,
  shares,
  recipients,
  providers,
  externalMetadata,
  cleanRooms,
];

export const objectEndpoints: Endpoint[] = [
  ...COLLECTIONS.flatMap(collectionEndpoints),
  ...tableEndpoints,
  ...modelEndpoints,
  ...sharingEndpoints,
];
