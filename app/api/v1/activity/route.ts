import { questionRoute } from '@/lib/http/questions';
import { activityQuestion } from '@/lib/history/activity';

export const GET = questionRoute(activityQuestion);
