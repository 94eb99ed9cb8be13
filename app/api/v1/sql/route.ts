import { apiRoute } from '@/lib/http/route';
import { executeSql, sqlInput } from '@/lib/sql/execute';

export const POST = apiRoute(sqlInput, (caller, input) => executeSql(caller, input));
