// @ts-check
// A form is parsed here, since that copies all of its bytes several times over without a pause.
import { parentPort, workerData } from 'node:worker_threads';

const { body, contentType } = /** @type {{ body: ReadableStream<Uint8Array>, contentType: string }} */ (workerData);

const form = await new Response(body, { headers: { 'content-type': contentType } }).formData();
/** @type {[string, string | { name: string, bytes: Uint8Array<ArrayBuffer> }][]} */
const fields = [];
for (const [key, value] of form) {
  fields.push([
    key,
    typeof value === 'string' ? value : { name: value.name, bytes: new Uint8Array(await value.arrayBuffer()) },
  ]);
}
parentPort?.postMessage(
  fields,
  fields.flatMap(([, value]) => (typeof value === 'string' ? [] : value.bytes.buffer)),
);
