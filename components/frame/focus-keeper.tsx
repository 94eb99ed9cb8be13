'use client';

import { usePathname, useSearchParams } from 'next/navigation';
import { useEffect, useRef } from 'react';
import { focusPage } from '@/components/ui/focus-page';

/** A link goes with the page that it was on, and the keyboard then goes on from the top of the new one. */
export function FocusKeeper(): null {
  const place = `${usePathname()} ${useSearchParams().get('tab')}`;
  const last = useRef(place);
  useEffect(() => {
    // The old tab's panel goes a moment after the address has changed.
    const isLost = document.activeElement?.matches('body, main, [role=tabpanel] a');
    if (last.current !== place && isLost) focusPage();
    last.current = place;
  }, [place]);
  return null;
}
