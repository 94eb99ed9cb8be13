import { z } from 'zod';
import { requestSync, requestSyncInput, scheduleInput, setSchedule, syncStatus } from '@/lib/connector/status';
import { apiRoute } from '@/lib/http/route';
import { runtime } from '@/lib/server/runtime';

export const GET = apiRoute(z.strictObject({}), (caller) => syncStatus(caller, runtime().upstream));
export const POST = apiRoute(requestSyncInput, (caller, input) => requestSync(caller, runtime().upstream, input));
export const PUT = apiRoute(scheduleInput, setSchedule);
