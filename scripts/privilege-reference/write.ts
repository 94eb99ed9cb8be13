// Brings the tables in docs/privileges.md up to date: npm run docs:privileges
import { readFileSync, writeFileSync } from 'node:fs';
import { PAGE, regenerated } from './page';

writeFileSync(PAGE, await regenerated(readFileSync(PAGE, 'utf8')));
