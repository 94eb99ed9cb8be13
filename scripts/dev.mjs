// @ts-check
// The server from its sources, with Next in development mode. A change to lib/store or lib/server needs a restart.
import { prepare } from './prepare.mjs';
import { exitWith } from './run.mjs';

await prepare({ build: false }).catch(exitWith);
(await import('tsx/esm/api')).register();
process.argv.splice(2, 0, 'serve', '--dev');
await import('../lib/cli/main');
