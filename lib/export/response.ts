import { BOM, download, type Download } from '@/lib/download';
import { viewAs } from '@/lib/evaluator/view-as';
import { read, type Caller } from '@/lib/gate/gate';
import { withExport, type Export, type ExportInput } from './export';

/** A download holds its revision in memory, so one that nobody takes any more is ended. */
const STALL_MS = 60_000;

/** Answers once the report is known. The read stays open until the body has been sent or given up. */
export function exportResponse(caller: Caller, input: ExportInput, as?: string): Promise<Response> {
  return new Promise((answer, refuse) => {
    read(caller, (own) =>
      withExport(as === undefined ? own : { ...own, viewer: viewAs(own.viewer, as) }, input, async (exported) => {
        await new Promise<void>((end) => answer(download(bodyOf(exported, end), fileOf(exported))));
        await exported.text.return();
      }),
    ).catch(refuse);
  });
}

function fileOf({ report, mediaType }: Export): Download {
  const { fileName, revision, leftOut, limited, partial } = report;
  const notes = { revision, 'left-out-timed': leftOut.timed, 'left-out-other': leftOut.other, limited, partial };
  return { mediaType, fileName, notes };
}

/** A failure breaks the connection, so that half a file never passes for a whole one. */
function bodyOf({ text, mediaType }: Export, onEnd: () => void): ReadableStream<Uint8Array> {
  let stall: NodeJS.Timeout;
  const end = (): void => {
    clearTimeout(stall);
    onEnd();
  };
  return new ReadableStream({
    start(body) {
      if (mediaType === 'text/csv') body.enqueue(Buffer.from(BOM));
      stall = setTimeout(() => {
        body.error(new Error('The download stalled.'));
        end();
      }, STALL_MS).unref();
    },
    async pull(body) {
      const { done, value } = await text.next().catch((error: unknown) => {
        end();
        throw error;
      });
      stall.refresh();
      if (!done) return body.enqueue(Buffer.from(value));
      end();
      body.close();
    },
    cancel: end,
  });
}
