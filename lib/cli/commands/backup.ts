import type { Command } from 'commander';
import { readSettings } from '@/lib/server/settings';
import type { Copied } from '@/lib/backup/backup';
import { jsonOption } from '../options';
import { print } from '../output';

function report(options: { json?: boolean }, done: string, copied: Copied): void {
  const { revision, hash, madeAt, rows, notes } = copied;
  print(options, copied, () => [
    `${done} ${rows.toLocaleString('en')} rows, as they were at ${new Date(madeAt).toISOString()}.`,
    `Head: revision ${revision}, hash ${hash}`,
    ...notes.map((note) => `Note: ${note}`),
  ]);
}

export function backupCommands(program: Command): void {
  program
    .command('backup')
    .description('copy the whole installation into one file, while servers go on running')
    .argument('<file>', 'it holds credentials, and only you can read it')
    .addOption(jsonOption())
    .action(async (file: string, options: { json?: boolean }) => {
      const { backup } = await import('@/lib/backup/backup');
      report(options, 'Backed up', await backup(readSettings(process.env), file));
    });

  program
    .command('restore')
    .description('fill an empty SQLite or PostgreSQL database from a backup of either; all of it is saved, or none')
    .argument('<file>', "made by 'grantline backup'")
    .addOption(jsonOption())
    .action(async (file: string, options: { json?: boolean }) => {
      const { restore } = await import('@/lib/backup/restore');
      report(options, 'Restored', await restore(readSettings(process.env), file));
    });
}
