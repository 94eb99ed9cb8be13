import { withParams } from '@/components/data/hrefs';

export function outboxHref(change?: string): string {
  return withParams('/outbox', { change });
}
