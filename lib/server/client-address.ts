import type { IncomingMessage } from 'node:http';

/** Each proxy appends the address that it saw. Whatever stands before those is the client's own claim. */
export function clientAddress({ headersDistinct, socket }: IncomingMessage, proxies: number): string {
  const forwarded = (headersDistinct['x-forwarded-for'] ?? []).flatMap((list) => list.split(','));
  const peer = socket.remoteAddress ?? 'unknown';
  const seen = ([...forwarded, peer].at(-1 - proxies) ?? peer).trim();
  // Some proxies add the port, which would make each connection another client.
  return seen.replace(/^([\d.]+):\d+$|^\[(.+)\](?::\d+)?$/, '$1$2');
}
