import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { fail } from '@/lib/evaluator/errors';
import { exchanges, type Exchange } from '@/lib/exchange';
import { failureOf } from '@/lib/failure';
import { MAX_STRANGER_BODY_KB, requireSmallBody } from '@/lib/http/limits';
import { failureResponse } from '@/lib/http/replies';
import { clientAddress } from './client-address';
import { isCrossOrigin } from './cross-site';
import { answerCheck, CHECK_PATH, type TextReply } from './direct';
import type { Metrics } from './metrics';
import { ADDRESS_HEADER, NONCE_HEADER, PATH_HEADER, type Runtime } from './runtime';
import { DATA_POLICY, newNonce, pagePolicy, securityHeaders } from './security-headers';

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const DATA_PATH = /^\/(api\/|healthz$|metrics$)/;
const NOT_A_PAGE = /^\/(api\/|_next\/|healthz$)/;
/** Logged at `debug` unless they fail, since they would drown the rest. */
const ROUTINE_PATH = /^\/(_next\/|healthz$|metrics$)/;
const TRY_AGAIN = { 'retry-after': '1', refresh: '5', 'cache-control': 'no-store' };
const MAX_LOGGED_PATH = 500;
/** As nginx numbers a request whose client left before the reply. */
const CLIENT_LEFT = 499;

export interface FrontDoorOptions {
  runtime: Runtime;
  logger: Logger;
  metrics?: Metrics;
  routeOf(path: string): string;
  proxies: number;
  dev: boolean;
}

/** What every request passes before Next sees it: its id and log line, the security headers and the first refusals. */
export function frontDoor(next: RequestListener, options: FrontDoorOptions): RequestListener {
  const always = securityHeaders(options.runtime.url);
  return (request, response) => {
    const exchange: Exchange = { requestId: randomUUID() };
    const [path = ''] = (request.url ?? '').split('?', 1);
    request.headers[ADDRESS_HEADER] = clientAddress(request, options.proxies);
    request.headers[PATH_HEADER] = request.url;
    response.setHeaders(always).setHeader('x-request-id', exchange.requestId);
    response.setHeader('content-security-policy', DATA_PATH.test(path) ? DATA_POLICY : armPage(request, options));
    observe(request, response, path, exchange, options);
    if (!NOT_A_PAGE.test(path)) correctOutageStatus(response, exchange);
    exchanges.run(exchange, () => {
      screen(request, path, options)
        .catch((error) => failureResponse(failureOf(error)))
        .then((reply) => (reply ? send(reply, response) : next(request, response)))
        .catch((err: unknown) => {
          options.logger.error({ err }, 'A request failed');
          response.destroy();
        });
    });
  };
}

/** Next takes the nonce for its scripts from the request's copy of the policy. */
function armPage({ headers }: IncomingMessage, { dev }: FrontDoorOptions): string {
  const nonce = newNonce();
  headers[NONCE_HEADER] = nonce;
  return (headers['content-security-policy'] = pagePolicy(nonce, dev));
}

/** The query string is never logged: one-time links and the identity provider's codes are in it. */
function observe(
  { method = '', headers }: IncomingMessage,
  response: ServerResponse,
  path: string,
  exchange: Exchange,
  { logger, metrics, routeOf }: FrontDoorOptions,
): void {
  const start = performance.now();
  const address = headers[ADDRESS_HEADER];
  response.once('close', () => {
    const ms = Math.round((performance.now() - start) * 10) / 10;
    const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
    metrics?.count({ method, route: routeOf(path), status, ms });
    const level = status >= 500 ? 'warn' : ROUTINE_PATH.test(path) ? 'debug' : 'info';
    const line = { method, path: path.slice(0, MAX_LOGGED_PATH), status, ms, address };
    exchanges.run(exchange, () => logger[level](line, 'request'));
  });
}

/** The reply, unless the request is Next's to answer. */
async function screen(
  request: IncomingMessage,
  path: string,
  { runtime, metrics, dev }: FrontDoorOptions,
): Promise<Response | TextReply | undefined> {
  const { method = '', headers } = request;
  if (!path.startsWith('/')) fail('INVALID', 'Ask for a path. Grantline is not a proxy.');
  if (path === '/metrics') {
    return metrics?.scrape(headers.authorization) ?? fail('NOT_FOUND', 'Set GRANTLINE_METRICS_TOKEN to get metrics.');
  }
  if (method === 'GET' && path === CHECK_PATH && !dev) return answerCheck(request);
  if (SAFE_METHODS.includes(method)) return NOT_A_PAGE.test(path) ? undefined : screenPage(runtime);
  if (isCrossOrigin(headers, runtime.url)) fail('PERMISSION_DENIED', "Another site's page cannot make changes here.");
  if (DATA_PATH.test(path)) return;
  // Next compares the two again, and would refuse every action behind a proxy that rewrites `Host`.
  if (headers.origin === runtime.url) headers['x-forwarded-host'] = new URL(runtime.url).host;
  await screenAction(request, runtime);
}

/** Next would answer 500, whatever kept a page from being rendered. */
function screenPage({ store }: Runtime): Promise<Response | undefined> {
  return store
    .read(() => undefined)
    .catch((error) => {
      const text = `${failureOf(error).message}\nThis page tries again by itself.\n`;
      return new Response(text, { status: 503, headers: TRY_AGAIN });
    });
}

/** For an outage that begins once Next has the request. A page cannot set its own status. */
function correctOutageStatus(response: ServerResponse, exchange: Exchange): void {
  const writeHead = response.writeHead.bind(response) as (status: number, ...rest: unknown[]) => ServerResponse;
  response.writeHead = (status: number, ...rest: unknown[]) => {
    if (status !== 500 || !exchange.outage) return writeHead(status, ...rest);
    response.setHeaders(new Headers(TRY_AGAIN));
    return writeHead(503, ...rest);
  };
}

/** Next reads a server action's whole body before the action can ask who is calling. */
async function screenAction({ headers }: IncomingMessage, { sessions }: Runtime): Promise<void> {
  const length = Number(headers['content-length'] ?? 0);
  requireSmallBody(length);
  if (length <= MAX_STRANGER_BODY_KB * 1024 && !headers['transfer-encoding']) return;
  if ((await sessions.principalIdOf(new Headers({ cookie: headers.cookie ?? '' }))) !== null) return;
  fail(
    'UNAUTHENTICATED',
    `Sign in first. Until then, a body states its length and is at most ${MAX_STRANGER_BODY_KB} KB.`,
  );
}

async function send(reply: Response | TextReply, response: ServerResponse): Promise<void> {
  const body = 'content' in reply ? reply.content : new Uint8Array(await reply.arrayBuffer());
  response.statusCode = reply.status;
  response.setHeaders(reply.headers).end(body);
}
