import { logInput, logResponse } from '@/lib/audit/log-export';
import { consoleRoute } from '@/lib/http/route';

export const GET = consoleRoute(logInput, logResponse);
