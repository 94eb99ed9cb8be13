import { batchInput, checkBatch } from '@/lib/access/batch';
import { checkQuestion } from '@/lib/access/check';
import { read } from '@/lib/gate/gate';
import { questionRoute } from '@/lib/http/questions';
import { apiRoute } from '@/lib/http/route';

export const GET = questionRoute(checkQuestion);
export const POST = apiRoute(batchInput, (caller, input) => read(caller, (reader) => checkBatch(reader, input)));
