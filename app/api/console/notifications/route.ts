import { consoleRoute } from '@/lib/http/route';
import { listNotifications } from '@/lib/notifications/inbox';
import { pageInput } from '@/lib/notifications/newest-first';

export const GET = consoleRoute(pageInput, listNotifications);
