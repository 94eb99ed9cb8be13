// @ts-check
// What it takes to run the sources: the packages, SQLite and the database clients.
import { prepare } from './prepare.mjs';
import { exitWith } from './run.mjs';

await prepare({ build: false }).catch(exitWith);
