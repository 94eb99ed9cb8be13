import { listWhoCan, whoCanInput } from '@/lib/access/questions';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';

export const GET = apiRoute(whoCanInput, (caller, input) => read(caller, (reader) => listWhoCan(reader, input)));
