import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { decideInput, decideItems } from '@/lib/reviews/decide';
import { reviewIdInput } from '@/lib/reviews/review';

export const POST = apiRoute(decideInput.omit({ id: true }), (caller, input, params: { id: string }) =>
  decideItems(caller, { ...input, ...parseInput(reviewIdInput, params) }),
);
