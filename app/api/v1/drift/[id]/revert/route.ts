import { revertDrift, revertDriftInput } from '@/lib/connector/drift/decide';
import { parseInput } from '@/lib/http/input';
import { apiRoute } from '@/lib/http/route';

export const POST = apiRoute(revertDriftInput.omit({ id: true }), (caller, input, params: { id: string }) =>
  revertDrift(caller, { ...input, ...parseInput(revertDriftInput.pick({ id: true }), params) }),
);
