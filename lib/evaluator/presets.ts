import type { Privilege } from './privileges';
import type { Shape } from './shapes';

export interface Preset {
  name: string;
  description: string;
  privileges: Privilege[];
}

const READING: Privilege[] = ['USE CATALOG', 'USE SCHEMA', 'BROWSE', 'SELECT', 'READ VOLUME', 'EXECUTE', 'READ FILES'];
const EDITING: Privilege[] = [
  'MODIFY',
  'WRITE VOLUME',
  'WRITE FILES',
  'REFRESH',
  'APPLY TAG',
  'CREATE SCHEMA',
  'CREATE TABLE',
  'CREATE MATERIALIZED VIEW',
  'CREATE VOLUME',
  'CREATE FUNCTION',
  'CREATE MODEL',
  'CREATE MODEL VERSION',
];

/** The usual bundles, cut down to what can be granted on this sort of object. */
export function presetsFor({ gives }: Shape): Preset[] {
  const reading = READING.filter((privilege) => gives.has(privilege));
  const editing = EDITING.filter((privilege) => gives.has(privilege));
  if (reading.every((privilege) => privilege === 'BROWSE')) return [];
  const reader = { name: 'Data reader', description: 'Read the data here.', privileges: reading };
  const editor = {
    name: 'Data editor',
    description: 'Read and change the data here.',
    privileges: [...reading, ...editing],
  };
  return editing.some((privilege) => privilege !== 'APPLY TAG') ? [reader, editor] : [reader];
}
