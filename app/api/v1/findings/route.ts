import { findingsQuestion } from '@/lib/findings/list';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(findingsQuestion);
