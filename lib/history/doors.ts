import type { Door } from '@/lib/commands/metastore';

export const DOOR_NAMES: Record<Door, string> = {
  console: 'Console',
  api: 'API',
  cli: 'Command line',
  expiry: 'Expiry',
  sync: 'Sync',
  setup: 'Set-up',
};

export const DOORS = Object.keys(DOOR_NAMES) as Door[];
