import { check, checkInput } from '@/lib/access/questions';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';

export const GET = apiRoute(checkInput, (caller, input) => read(caller, (reader) => check(reader, input)));
