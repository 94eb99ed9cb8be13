import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newSecret } from '@/lib/auth/secrets';
import { fail } from '@/lib/evaluator/errors';
import { privateFile } from '@/lib/store/private-file';
import type { Settings } from './settings';

type SecretSettings = Pick<Settings, 'secret' | 'dataDir'>;

function secretFile(dataDir: string, name: string, secret: string): string {
  return privateFile(dataDir, name, (path) => writeFileSync(path, secret, { flush: true }));
}

/** What signs sessions and encrypts webhooks: `GRANTLINE_SECRET`, or else one that is made once and kept. */
export function installationSecret({ secret, dataDir }: SecretSettings): string {
  return secret ?? readFileSync(secretFile(dataDir, 'secret', newSecret()), 'utf8');
}

/** Makes another installation's secret this one's, for data that came from there. */
export function adoptSecret({ secret, dataDir }: SecretSettings, theirs: string): void {
  if (secret === undefined) renameSync(secretFile(dataDir, `secret.${newSecret()}`, theirs), join(dataDir, 'secret'));
  else if (secret !== theirs) {
    fail(
      'INVALID',
      'GRANTLINE_SECRET is not the secret that these sessions and webhooks were made with. Set it to that one, or ' +
        `unset it to have that one written to ${join(dataDir, 'secret')}.`,
    );
  }
}
