// Types alone, so that Next bundles neither Prisma nor better-auth.
import type { Auth } from '@/lib/auth/auth';
import type { Demo } from '@/lib/auth/demo-sign-in';
import type { UpstreamSettings } from '@/lib/connector/settings';
import type { Rates } from '@/lib/http/rates';
import type { Outlets } from '@/lib/notifications/outlets';

/** What `grantline serve` opens once and every request uses. */
export interface Runtime extends Auth {
  /** The public address, without a closing slash. */
  url: string;
  demo: Demo | null;
  outlets: Outlets;
  rates: Rates;
  /** The connected metastore. It holds secrets. */
  upstream?: UpstreamSettings;
}

/** Set by the server on every request, over anything that the client sent. */
export const ADDRESS_HEADER = 'x-grantline-address';
export const PATH_HEADER = 'x-grantline-path';
export const NONCE_HEADER = 'x-grantline-nonce';

/** Next loads its own copies of this module, and only `globalThis` is shared with them. */
const shared = globalThis as { grantlineRuntime?: Runtime };

export function shareRuntime(opened: Runtime): void {
  shared.grantlineRuntime = opened;
}

export function runtime(): Runtime {
  if (!shared.grantlineRuntime) throw new Error('Start the server with `grantline serve` or `npm run dev`.');
  return shared.grantlineRuntime;
}
