// @ts-check
// Runs `grantline` from a checkout, after installing and building what it needs. With no arguments it only builds.
import { prepare } from './prepare.mjs';
import { exitWith } from './run.mjs';

await prepare({ build: true }).catch(exitWith);
if (process.argv.length > 2) await import('../bin/grantline.js');
