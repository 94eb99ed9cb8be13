// @ts-check
// The server from its sources, with Next in development mode. A change to lib/store or lib/server needs a restart.
import './install.mjs';

(await import('tsx/esm/api')).register();
process.argv.splice(2, 0, 'serve', '--dev');
await import('../lib/cli/main');
