import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Call {
  method: string;
  /** With the query, still encoded. */
  path: string;
  body: string;
  authorization?: string;
}

/** Answers in upstream's place. `pass` lets the call through. `hang` never answers, and `drop` cuts the connection. */
export type Fault = (pass: () => Promise<Response>, call: Call) => Outcome | Promise<Outcome>;
type Outcome = Response | 'hang' | 'drop';

export const faults = {
  status:
    (status: number, headers: Record<string, string> = {}): Fault =>
    () =>
      Response.json({ error_code: 'INJECTED', message: `Injected ${status}` }, { status, headers }),
  tooManyRequests: (): Fault => faults.status(429, { 'retry-after': '0' }),
  /** The call never reaches upstream. */
  timeout: (): Fault => () => 'hang',
  /** Upstream carries the call out, and its answer is lost. */
  lostReply:
    (how: 'hang' | 'drop' = 'drop'): Fault =>
    (pass) =>
      pass().then(() => how),
  /** No items, and a token that leads to the page that was asked for. */
  emptyPage:
    (): Fault =>
    (_, { path }) =>
      Response.json({ next_page_token: new URL(path, 'http://proxy').searchParams.get('page_token') ?? FIRST_PAGE }),
};

const FIRST_PAGE = 'first-page';

/** An HTTP server on loopback in front of `upstream`, which keeps every call and injects faults. */
export async function startProxy(upstream: (request: Request) => Promise<Response>) {
  let rules: { pattern: RegExp; fault: Fault; times: number }[] = [];
  const calls: Call[] = [];

  const pass = ({ method, path, body, authorization = '' }: Call) => {
    const target = new URL(path, url);
    if (target.searchParams.get('page_token') === FIRST_PAGE) target.searchParams.delete('page_token');
    const headers = { authorization, 'content-type': 'application/json' };
    return upstream(new Request(target, { method, headers, body: body || undefined }));
  };
  const server = createServer(async (request, response) => {
    const { method = '', url: path = '', headers } = request;
    const call = { method, path, body: await text(request), authorization: headers.authorization };
    calls.push(call);
    const rule = rules.find(({ pattern, times }) => times > 0 && pattern.test(`${method} ${path}`));
    if (rule) rule.times--;
    await deliver(await (rule ? rule.fault(() => pass(call), call) : pass(call)), response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    calls,
    /** For the next `times` calls whose `METHOD /path?query` matches. The earliest rule with a turn left applies. */
    inject: (pattern: RegExp, fault: Fault, times = 1) => void rules.push({ pattern, fault, times }),
    heal: () => void (rules = []),
    close: () => server.close().closeAllConnections(),
  };
}

async function deliver(outcome: Outcome, response: ServerResponse) {
  if (outcome === 'hang') return;
  if (outcome === 'drop') return void response.destroy();
  const body = await outcome.text();
  outcome.headers.forEach(
    (value, name) => /^(content-|transfer-)(enc|len)/.test(name) || response.setHeader(name, value),
  );
  response.writeHead(outcome.status).end(body);
}

/** An `upstream` for `startProxy` that is a running server. */
export function forwardTo(origin: string) {
  return async (request: Request) => {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    return fetch(origin + pathname + search, { method, headers, body: (await request.text()) || undefined });
  };
}
