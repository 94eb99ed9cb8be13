// Writes the migration that takes both databases to prisma/schema.prisma: npm run migration -- NAME [--rewrite]
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { migrationsFolder } from '@/lib/store/migrate';
import { TEST_DATABASE_URL } from '@/lib/store/testing/databases';
import { missingMigration } from '@/lib/store/testing/schema-diff';
import { DIALECTS } from './prisma-schema.mjs';

program
  .name('npm run migration --')
  .argument('<name>', 'what the migration does, in lower case with hyphens')
  .option('--rewrite', 'replace the latest migration, which no release may have shipped')
  .parse();
const [name = ''] = program.args;
if (!/^[a-z0-9-]+$/.test(name)) program.error('The name takes lower-case letters, digits and hyphens.');
if (!TEST_DATABASE_URL) program.error('Set GRANTLINE_TEST_DATABASE_URL, or run this through scripts/with-postgres.sh.');

for (const dialect of DIALECTS) {
  const folder = migrationsFolder(dialect);
  mkdirSync(folder, { recursive: true });
  const existing = readdirSync(folder).sort();
  const replaced = program.opts().rewrite ? existing.pop() : undefined;
  if (replaced) rmSync(join(folder, replaced));
  const script = await missingMigration(dialect === 'postgresql' ? TEST_DATABASE_URL : undefined);
  const file = join(folder, `${String(existing.length + 1).padStart(4, '0')}-${name}.sql`);
  if (script) writeFileSync(file, script);
  console.log(script ? `Wrote ${file}` : `The migrations for ${dialect} already agree with the schema.`);
}
