import type { IncomingMessage } from 'node:http';

/** Each proxy appends the address that it saw. Whatever stands before those is the client's own claim. */
export function clientAddress({ headersDistinct, socket }: IncomingMessage, proxies: number): string {
  const forwarded = (headersDistinct['x-forwarded-for'] ?? []).flatMap((list) => list.split(','));
  const peer = socket.remoteAddress ?? 'unknown';
  return ([...forwarded, peer].at(-1 - proxies) ?? peer).trim();
}
