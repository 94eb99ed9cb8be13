import { permissionsQuestion } from '@/lib/catalog/permissions';
import { questionRoute } from '@/lib/http/questions';

export const GET = questionRoute(permissionsQuestion);
