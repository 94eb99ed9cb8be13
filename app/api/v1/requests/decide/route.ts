import { apiRoute } from '@/lib/http/route';
import { bulkDecisionInput, decideRequests } from '@/lib/requests/decide-many';

export const POST = apiRoute(bulkDecisionInput, async (caller, input) => ({
  items: await decideRequests(caller, input),
}));
