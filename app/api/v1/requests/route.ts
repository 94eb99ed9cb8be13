import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { createRequest, createRequestInput } from '@/lib/requests/ask';
import { listRequests, requestsInput } from '@/lib/requests/list';

export const GET = apiRoute(requestsInput, (caller, input) => read(caller, (reader) => listRequests(reader, input)));
export const POST = apiRoute(createRequestInput, createRequest);
