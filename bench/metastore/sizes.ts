export interface Size {
  readonly name: string;
  readonly catalogs: number;
  /** In all, with the same number of tables in each. */
  readonly schemas: number;
  readonly tables: number;
  readonly users: number;
  readonly groups: number;
  readonly grants: number;
}

export const SIZES = {
  tiny: { name: 'tiny', catalogs: 2, schemas: 6, tables: 60, users: 100, groups: 50, grants: 200 },
  S: { name: 'S', catalogs: 10, schemas: 100, tables: 10_000, users: 1_000, groups: 100, grants: 10_000 },
  M: { name: 'M', catalogs: 20, schemas: 1_000, tables: 100_000, users: 10_000, groups: 1_000, grants: 100_000 },
  L: { name: 'L', catalogs: 100, schemas: 10_000, tables: 1_000_000, users: 100_000, groups: 5_000, grants: 1_000_000 },
} as const satisfies Record<string, Size>;

export type SizeName = keyof typeof SIZES;
