import { withParams } from '@/components/data/hrefs';

export function offboardHref(principal?: string): string {
  return withParams('/offboard', { principal });
}
