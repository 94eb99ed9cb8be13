'use client';

import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { useCarriedHref } from '@/components/data/workspace';

/** Every link within the console, so that the chosen workspace, time and view are never lost. */
export function Link({ href, ...rest }: ComponentProps<typeof NextLink> & { href: string }): ReactNode {
  const carried = useCarriedHref();
  return <NextLink href={carried(href)} prefetch={false} {...rest} />;
}
