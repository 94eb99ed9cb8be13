import type { AddressRule } from './address-rule';

export interface MailSettings {
  /** It may hold a password. */
  smtpUrl: string;
  from: string;
}

/** How messages leave this server. */
export interface Outlets extends AddressRule {
  /** The console's public address, for links. */
  url: string;
  mail?: MailSettings;
  isDemo: boolean;
  /** How long one try may take in all. */
  timeoutMs: number;
}

export const SEND_TIMEOUT_MS = 20_000;
