'use client';

import { useRouter, useSearchParams } from 'next/navigation';
import { withParams } from './hrefs';

/** The workspace that every question is asked from. It lives in the URL. */
export function useWorkspace(): string | undefined {
  return useSearchParams().get('workspace') || undefined;
}

/** Adds to an address what must outlive a move to another page. */
export function useCarriedHref(): (href: string) => string {
  const workspace = useWorkspace();
  return (href) => withParams(href, { workspace });
}

/** Goes to another page, as following a `<Link>` would. */
export function useNavigate(): (href: string, options?: { replace?: boolean }) => void {
  const router = useRouter();
  const carried = useCarriedHref();
  return (href, options) => (options?.replace ? router.replace(carried(href)) : router.push(carried(href)));
}
