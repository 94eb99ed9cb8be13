import { outboxQuestion } from '@/lib/connector/push/list';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(outboxQuestion);
