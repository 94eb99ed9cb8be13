import { objectRef } from '@/lib/commands/schema';

/** `name` may be left out for the metastore. */
export const objectFields = { kind: objectRef.shape.kind, name: objectRef.shape.name.default('') };
export const privilegeField = objectRef.shape.kind;
/** The caller, when left out. */
export const principalField = objectRef.shape.name.optional();
