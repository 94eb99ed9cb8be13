import { questionRoute } from '@/lib/http/questions';
import { reviewItemsQuestion } from '@/lib/reviews/evidence';

export const GET = questionRoute(reviewItemsQuestion);
