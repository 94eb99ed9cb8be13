import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { fail } from '@/lib/evaluator/errors';

export interface AddressRule {
  allowPrivate: boolean;
  /** The system's resolver when absent. */
  resolve?: (host: string) => Promise<LookupAddress[]>;
}

const UNLESS = 'unless whoever runs Grantline sets GRANTLINE_WEBHOOKS_ALLOW_PRIVATE=true';
/** The library calls all unassigned IPv6 space unicast, `::10.0.0.1` included. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

function isPublic(address: string): boolean {
  const parsed = ipaddr.parse(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

function requireAllowed(address: string, { allowPrivate }: AddressRule): void {
  if (!allowPrivate && !isPublic(address)) {
    fail(
      'INVALID',
      `The address leads to a private, loopback or other non-public network, which is refused ${UNLESS}.`,
    );
  }
}

/** `URL` has already turned every spelling of an IP address, such as 0x7f.1, into the usual one. */
function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}

/** What can be judged without a look-up. Node makes none for an IP address. */
export function checkAsWritten(url: URL, rule: AddressRule): void {
  if (isIP(hostOf(url))) requireAllowed(hostOf(url), rule);
  if (url.protocol !== 'https:' && !rule.allowPrivate)
    fail('INVALID', `The address must begin with https://, ${UNLESS}.`);
}

/** The host's addresses, if every one of them is allowed. */
export async function allowedAddresses(host: string, rule: AddressRule): Promise<[LookupAddress, ...LookupAddress[]]> {
  const [first, ...rest] = await (rule.resolve?.(host) ?? lookup(host, { all: true })).catch(() => []);
  if (!first) fail('INVALID', 'The host of the address was not found.');
  for (const { address } of [first, ...rest]) requireAllowed(address, rule);
  return [first, ...rest];
}

export async function checkAddress(url: URL, rule: AddressRule): Promise<void> {
  checkAsWritten(url, rule);
  if (!isIP(hostOf(url))) await allowedAddresses(hostOf(url), rule);
}

/** Enough to recognise it by. Some services put the secret in the first part of the host. */
export function addressHint(url: URL): string {
  return isIP(hostOf(url)) ? url.hostname : url.hostname.replace(/^.+(?=(\.[^.]+){2}$)/, '…');
}
