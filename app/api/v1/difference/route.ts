import { differenceQuestion } from '@/lib/access/difference';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(differenceQuestion);
