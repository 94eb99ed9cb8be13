import { differenceQuestion } from '@/lib/history/difference';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(differenceQuestion);
