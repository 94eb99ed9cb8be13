import type { Dialect } from '@/lib/store/db';
import { grantline, type Cost } from '../frame/command-line';
import { Template, type Installation } from '../metastore/install';
import type { Size } from '../metastore/sizes';
import { exportsOf } from './files';

function importOf(size: Size, seed: number): (empty: Installation) => Promise<Cost> {
  return async (empty) => grantline(empty, 'import', ...(await exportsOf(size, seed)));
}

/** Imports a seeded metastore into a new installation, which is kept so that a large one is imported only once. */
export function timedImport(size: Size, seed: number, dialect: Dialect): Promise<Cost> {
  return new Template('imported', size, seed, dialect).build(importOf(size, seed));
}

/** A copy of that installation. */
export function importedInstallation(size: Size, seed: number, dialect: Dialect): Promise<Installation> {
  return new Template('imported', size, seed, dialect).copy(importOf(size, seed));
}
