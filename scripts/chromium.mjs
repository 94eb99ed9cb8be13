// @ts-check
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, say, succeeds } from './run.mjs';

/** The headless shell comes first, since it opens a page with far less work. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];

/** @returns {string | undefined} */
export function chromiumOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export async function ensureChromium() {
  if (chromiumOnPath() || (await playwrightsOwnStarts())) return;
  say("Installing Playwright's Chromium");
  if ((await succeeds('playwright install --only-shell chromium')) && (await playwrightsOwnStarts())) return;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    throw new Error("Playwright's Chromium could not be installed or does not start. Put a chromium on PATH.");
  }
  say("That did not work. Installing Debian's Chromium");
  await run('apt-get update && apt-get install -y --no-install-recommends chromium-headless-shell fonts-liberation', {
    quiet: true,
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** @returns {Promise<boolean>} */
function playwrightsOwnStarts() {
  return succeeds(`node -e "require('@playwright/test').chromium.launch().then((browser) => browser.close())"`);
}
