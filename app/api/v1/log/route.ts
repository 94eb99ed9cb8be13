import { logInput, logResponse } from '@/lib/audit/log-export';
import { apiRoute } from '@/lib/http/route';

export const GET = apiRoute(logInput, logResponse);
