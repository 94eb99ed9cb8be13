import { Command, CommanderError } from 'commander';
import { leaveWasmUnoptimised } from '@/lib/heap';
import manifest from '@/package.json';
import { COMMANDS } from './commands';
import { EXIT, printError } from './output';

const program = new Command('grantline')
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError('Add --help to see how to use it.')
  .exitOverride();
for (const register of COMMANDS) register(program);

leaveWasmUnoptimised();
try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own message, and its exit code 1 would read as "no".
  if (!(error instanceof CommanderError)) printError(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.yes : EXIT.error;
}
