import type { AddressRule } from './address-rule';

export interface MailSettings {
  /** It may hold a password. */
  smtpUrl: string;
  from: string;
}

/** Encrypts with the installation's secret, so that a copy of the database alone does not give a text away. */
export interface Vault {
  seal(text: string): Promise<string>;
  /** Null for what was sealed with another secret. */
  unseal(sealed: string): Promise<string | null>;
}

/** How messages leave this server. */
export interface Outlets extends AddressRule {
  /** The console's public address, for links. */
  url: string;
  mail?: MailSettings;
  isDemo: boolean;
  /** How long one try may take in all. */
  timeoutMs: number;
  vault: Vault;
}

export const SEND_TIMEOUT_MS = 20_000;
