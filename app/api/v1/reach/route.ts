import { listReach, reachInput } from '@/lib/access/questions';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';

export const GET = apiRoute(reachInput, (caller, input) => read(caller, (reader) => listReach(reader, input)));
