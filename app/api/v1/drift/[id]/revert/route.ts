import { revertDrift, revertDriftInput } from '@/lib/connector/drift/decide';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';

export const POST = apiRoute(revertDriftInput.omit({ id: true }), (caller, input, params: { id: string }) =>
  revertDrift(caller, { ...input, ...parseInput(revertDriftInput.pick({ id: true }), params) }),
);
