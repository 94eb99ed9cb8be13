import { z } from 'zod';
import { read } from '@/lib/gate/gate';
import { parseInput } from '@/lib/http/input';
import { apiRoute } from '@/lib/http/route';
import { reviewIdInput } from '@/lib/reviews/review';
import { getReview } from '@/lib/reviews/summary';

export const GET = apiRoute(z.strictObject({}), (caller, _, params: { id: string }) =>
  read(caller, (reader) => getReview(reader, parseInput(reviewIdInput, params))),
);
