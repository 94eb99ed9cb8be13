import { securityEventsQuestion } from '@/lib/audit/security-events';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(securityEventsQuestion);
