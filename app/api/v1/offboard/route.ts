import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { describeLeaver, leaverInput } from '@/lib/offboarding/leaver';
import { offboard, offboardInput } from '@/lib/offboarding/offboard';

const query = leaverInput.omit({ name: true }).extend({ principal: leaverInput.shape.name });

export const GET = apiRoute(query, (caller, { principal: name, ...input }) =>
  read(caller, (reader) => describeLeaver(reader, { name, ...input })),
);
export const POST = apiRoute(offboardInput, offboard);
