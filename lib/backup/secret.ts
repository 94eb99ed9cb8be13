import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { adoptSecret } from '@/lib/server/secret';
import type { Settings } from '@/lib/server/settings';

export const WITHOUT_SECRET =
  "The backup lacks the installation's secret, since GRANTLINE_SECRET was not set and the data folder had none. " +
  'Its sessions and webhooks work only with that secret.';

function pathOf({ dataDir }: Settings): string {
  return join(dataDir, 'secret');
}

/** It never makes one, which on another machine than the server's would be the wrong one. */
export function secretInUse(settings: Settings): string | null {
  return settings.secret ?? (existsSync(pathOf(settings)) ? readFileSync(pathOf(settings), 'utf8') : null);
}

/** Gives notes for the operator. */
export function restoreSecret(settings: Settings, backedUp: string | null): string[] {
  if (backedUp === null) return [WITHOUT_SECRET];
  const [path, notes] = [pathOf(settings), [] as string[]];
  if (settings.secret === undefined && (secretInUse(settings) ?? backedUp) !== backedUp) {
    // It may serve another database.
    const kept = `${path}.until-${Date.now()}`;
    copyFileSync(path, kept);
    notes.push(`${path} held another secret, which is now in ${kept}.`);
  }
  adoptSecret(settings, backedUp);
  if (settings.databaseUrl && settings.secret === undefined) {
    notes.push(`Give every instance the text of ${path} as GRANTLINE_SECRET.`);
  }
  return notes;
}
