import { symmetricDecrypt, symmetricEncrypt } from 'better-auth/crypto';
import type { Vault } from '@/lib/notifications/outlets';

/** Its key is not the cookies', so that nothing sealed for one can be passed off as the other. */
export function createVault(secret: string): Vault {
  const key = `vault:${secret}`;
  return {
    seal: (data) => symmetricEncrypt({ key, data }),
    unseal: (data) => symmetricDecrypt({ key, data }).catch(() => null),
  };
}
