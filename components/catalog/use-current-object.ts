'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { usePathname } from 'next/navigation';
import { objectAt } from '@/components/data/hrefs';
import { useConsoleQuery } from '@/components/data/queries';
import type { ObjectSummary } from '@/lib/catalog/object';

/** The object in the URL. It stays without data on a page that names none. */
export function useCurrentObject(): UseQueryResult<ObjectSummary> {
  const ref = objectAt(usePathname());
  return useConsoleQuery('object', ref ?? { kind: '' }, { enabled: ref !== undefined });
}
