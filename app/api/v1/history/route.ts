import { questionRoute } from '@/lib/http/questions';
import { historyQuestion } from '@/lib/history/history';

export const GET = questionRoute(historyQuestion);
