import { Option, type Command } from 'commander';
import type { ServeOptions } from '@/lib/server/serve';
import { EXIT, printError } from '../output';

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the console and the API')
    .option('--demo', 'serve an invented company from a throwaway folder, on loopback only')
    .addOption(new Option('--dev').hideHelp())
    .action(async (options: ServeOptions) => {
      const { serve } = await import('@/lib/server/serve');
      await serve(options).catch((error: unknown) => {
        printError(error);
        process.exitCode = EXIT.error;
      });
      // Next leaves timers and watchers behind.
      process.exit();
    });
}
