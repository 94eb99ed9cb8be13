'use client';

import { useRouter } from 'next/navigation';
import { withParams } from './hrefs';
import { useLens } from './lens';

/** The workspace that every question is asked from. It lives in the URL. */
export function useWorkspace(): string | undefined {
  return useLens().workspace;
}

/** Adds to an address what must outlive a move to another page. */
export function useCarriedHref(): (href: string) => string {
  const lens = useLens();
  // An address with a time of its own must not get a second one.
  return (href) => withParams(href, /[?&](at|revision)=/.test(href) ? { ...lens, at: null, revision: null } : lens);
}

/** Goes to another page, as following a `<Link>` would. */
export function useNavigate(): (href: string, options?: { replace?: boolean }) => void {
  const router = useRouter();
  const carried = useCarriedHref();
  return (href, options) => (options?.replace ? router.replace(carried(href)) : router.push(carried(href)));
}
