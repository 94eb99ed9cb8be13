const SITE = 'http://site.invalid';

/** Where to go after signing in: the path asked for if it is on this site, and otherwise the front page. */
export function returnPath(wanted: unknown): string {
  const url = typeof wanted === 'string' ? URL.parse(wanted, SITE) : null;
  // `/.//host` stays on the site, but its path alone would lead off it.
  if (!url?.href.startsWith(`${SITE}/`) || url.pathname.startsWith('//')) return '/';
  // Next adds this to the requests of its router.
  if (url.searchParams.has('_rsc')) url.searchParams.delete('_rsc');
  return url.pathname + url.search;
}

export function signInPath(wanted: unknown, refused?: string): string {
  const next = returnPath(wanted);
  const query = new URLSearchParams({ ...(next !== '/' && { next }), ...(refused && { refused }) }).toString();
  return query ? `/sign-in?${query}` : '/sign-in';
}
