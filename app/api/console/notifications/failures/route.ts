import { consoleRoute } from '@/lib/http/route';
import { listFailures } from '@/lib/notifications/failures';
import { pageInput } from '@/lib/notifications/newest-first';

export const GET = consoleRoute(pageInput, listFailures);
