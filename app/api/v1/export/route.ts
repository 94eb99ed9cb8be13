import { z } from 'zod';
import { exportInput, exportReport } from '@/lib/export/export';
import { exportResponse } from '@/lib/export/response';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';

export const GET = apiRoute(
  exportInput.extend({ report: z.stringbool().optional() }),
  (caller, { report, ...input }) =>
    report ? read(caller, (reader) => exportReport(reader, input)) : exportResponse(caller, input),
);
