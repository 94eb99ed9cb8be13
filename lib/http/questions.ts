import { z } from 'zod';
import { BOM, download } from '@/lib/download';
import { read, type Caller, type Reader } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { toCsv, wholeAnswer, type Question } from '@/lib/questions/question';
import { apiRoute, type ApiHandler } from './route';

export const formatField = z.enum(['json', 'csv']).default('json');

/** The whole answer as a download. */
export async function csvResponse(reader: Reader, asked: Question, input: Record<string, unknown>): Promise<Response> {
  const answer = await wholeAnswer(reader, asked, input);
  const {
    limited,
    partial,
    caveats = [],
  } = answer as { limited?: boolean; partial?: boolean; caveats?: { code: string }[] };
  return download(BOM + toCsv(asked.table(answer)), {
    mediaType: 'text/csv',
    notes: { limited, partial, caveats: [...new Set(caveats.map(({ code }) => code))].join() },
  });
}

/** The GET route of a question under /api/v1. Its path's parameters are input too. `format=csv` gives every page. */
export function questionRoute(asked: Question): ApiHandler<object> {
  const handler = apiRoute(
    z.looseObject({ format: formatField }),
    (caller: Caller, { format, ...query }, params: object) => {
      const input = parseInput(asked.input, { ...query, ...params });
      return read(caller, (reader) =>
        format === 'csv' ? csvResponse(reader, asked, input) : asked.run(reader, input),
      );
    },
  );
  return Object.assign(handler, { input: z.strictObject({ ...asked.input.shape, format: formatField }) });
}
