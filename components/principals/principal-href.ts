/** A browser would resolve a group named `..` as a step up, so such a name gets a space, which no name starts with. */
export function principalHref(name: string): string {
  return `/principals/${encodeURIComponent(/^\.{1,2}$/.test(name) ? ` ${name}` : name)}`;
}

/** The name in a path made by `principalHref`. */
export function principalAt(pathname: string): string {
  return decodeURIComponent(pathname.slice('/principals/'.length)).trim();
}
