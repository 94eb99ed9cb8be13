import { questionRoute } from '@/lib/http/questions';
import { entryQuestion } from '@/lib/history/entry';

export const GET = questionRoute(entryQuestion);
