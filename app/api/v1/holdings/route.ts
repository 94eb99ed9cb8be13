import { holdingsQuestion } from '@/lib/access/holdings';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(holdingsQuestion);
