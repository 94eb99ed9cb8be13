import { z } from 'zod';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { reviewIdInput } from '@/lib/reviews/review';
import { getReview } from '@/lib/reviews/summary';

export const GET = apiRoute(z.strictObject({}), (caller, _, params: { id: string }) =>
  read(caller, (reader) => getReview(reader, parseInput(reviewIdInput, params))),
);
