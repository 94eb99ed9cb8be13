import { exportInput } from '@/lib/export/export';
import { exportResponse } from '@/lib/export/response';
import { consoleRoute } from '@/lib/http/route';
import { principalField } from '@/lib/questions/fields';

export const GET = consoleRoute(exportInput.extend({ as: principalField }), (caller, { as, ...input }) =>
  exportResponse(caller, input, as),
);
