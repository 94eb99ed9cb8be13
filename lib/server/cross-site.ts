import type { IncomingHttpHeaders } from 'node:http';

/**
 * Whether a browser sent this for a page of another origin, which includes a sibling domain and another port. Browsers
 * set both headers themselves; a request with neither is a program's, and carries no cookie that it was not given.
 */
export function isCrossOrigin({ origin, host, ...headers }: IncomingHttpHeaders, publicUrl: string): boolean {
  const site = headers['sec-fetch-site'];
  if (site !== undefined) return site !== 'same-origin' && site !== 'none';
  // Over plain HTTP, browsers send the origin alone.
  if (origin === undefined || origin === publicUrl) return false;
  const from = URL.parse(origin);
  return !from || from.host !== host || from.host === new URL(publicUrl).host;
}
