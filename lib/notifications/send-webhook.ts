import http, { type ClientRequest } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { Webhook } from 'standardwebhooks';
import { fail } from '@/lib/evaluator/errors';
import { allowedAddresses, checkAsWritten, type AddressRule } from './address-rule';
import type { WebhookFormat } from './formats';
import type { Letter } from './letter';
import type { Outlets } from './outlets';
import { PAYLOADS } from './payloads';
import { withinTime } from './trouble';

/** As it is stored, with the address and the key sealed. */
interface Target {
  format: string;
  url: string;
  secret: string | null;
}

export async function sendWebhook(outlets: Outlets, { format, ...sealed }: Target, letter: Letter): Promise<void> {
  const url = await unseal(outlets, sealed.url);
  const secret = sealed.secret && (await unseal(outlets, sealed.secret));
  return withinTime('The receiver', outlets.timeoutMs, async (signal) => {
    const address = new URL(url);
    checkAsWritten(address, outlets);
    const body = JSON.stringify(PAYLOADS[format as WebhookFormat](letter));
    const request = (address.protocol === 'https:' ? https : http).request(address, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'Grantline', ...signature(secret, letter.id, body) },
      // A connection of its own, so that none is used that the rule has not passed.
      agent: false,
      lookup: lookupUnder(outlets),
      signal,
    });
    const status = await statusOf(request.end(body));
    if (status >= 200 && status < 300) return;
    const redirect = status >= 300 && status < 400 ? ', and redirects are not followed' : '';
    fail('UNAVAILABLE', `The receiver answered with status ${status}${redirect}.`);
  });
}

async function unseal({ vault }: Outlets, sealed: string): Promise<string> {
  return (
    (await vault.unseal(sealed)) ??
    fail(
      'UNAVAILABLE',
      'The webhook was registered under another GRANTLINE_SECRET. Set that one, or register it again.',
    )
  );
}

/** The body is never read, so it can be neither endless nor shown. */
function statusOf(request: ClientRequest): Promise<number> {
  return new Promise((resolve, reject) =>
    request
      .on('response', (response) => resolve(response.destroy().statusCode ?? 0))
      .on('upgrade', (response, socket) => {
        socket.destroy();
        resolve(response.statusCode ?? 0);
      })
      .on('error', reject),
  );
}

/** The socket connects to what this gives, so a name cannot resolve one way for the check and another for the call. */
function lookupUnder(rule: AddressRule): LookupFunction {
  return (host, { all }, done) =>
    void allowedAddresses(host, rule).then(
      (found) => (all ? done(null, found) : done(null, found[0].address, found[0].family)),
      (error: Error) => done(error, ''),
    );
}

/** The Standard Webhooks scheme. The time is that of this try, since receivers refuse an old one. */
function signature(secret: string | null, id: string, body: string): Record<string, string> {
  if (secret === null) return {};
  const now = new Date();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
}
