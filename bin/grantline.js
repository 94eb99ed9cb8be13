#!/usr/bin/env node
import { existsSync } from 'node:fs';

// Node's own exit code for a crash is 1, which a script would take for the answer "no".
const ERROR = 2;
const bundle = new URL('../dist/main.js', import.meta.url);

try {
  if (existsSync(bundle)) await import(bundle.href);
  else throw new Error("Grantline is not built yet. Run 'npm run build' first.");
} catch (error) {
  console.error(error.message);
  process.exitCode = ERROR;
}
