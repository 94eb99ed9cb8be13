// @ts-check
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { DIALECTS, schemaFor } from './prisma-schema.mjs';

// Prisma downloads its native engine unless this names an executable. `generate` never runs it.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };

// As deep as prisma/, since the schema names its output by a relative path.
mkdirSync('.cache', { recursive: true });
for (const dialect of DIALECTS) {
  const schema = `.cache/${dialect}.prisma`;
  writeFileSync(schema, schemaFor(dialect));
  execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', schema], {
    env,
  });
}
