import { apiRoute } from '@/lib/http/route';
import { revert, revertInput } from '@/lib/revert/revert';

export const POST = apiRoute(revertInput, (caller, input) => revert(caller, input));
