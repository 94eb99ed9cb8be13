import type { WebhookFormat } from '@/lib/notifications/formats';

export const FORMAT_NAMES: Record<WebhookFormat, string> = { slack: 'Slack', teams: 'Teams', generic: 'Signed JSON' };
