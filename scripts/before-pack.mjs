// @ts-check
// npm's `prepare`: builds what a package holds, for `npm pack` and for an install from a git URL.
import { resolve } from 'node:path';
import { prepare } from './prepare.mjs';
import { exitWith, ROOT } from './run.mjs';

// npm also runs it when it installs the checkout's own dependencies, which packs nothing.
const { npm_command: command = '', INIT_CWD: startedIn = '' } = process.env;
const installsHere = ['install', 'ci'].includes(command) && resolve(startedIn) === resolve(ROOT);
if (!installsHere) await prepare({ build: true, sqlite: false }).catch(exitWith);
