import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { UpstreamSettings } from '../settings';
import { upstreamError, type UpstreamError } from './errors';
import { Secrets } from './secrets';

export type Query = Record<string, string | number | boolean | undefined>;

export interface Call {
  method?: 'GET' | 'PATCH' | 'POST';
  path: string;
  query?: Query;
  /** Sent as JSON, unless it is a form. */
  body?: object;
}

interface Reply {
  /** 0 when none came, and then `text` says why in our words. */
  status: number;
  text: string;
  retryAfter?: string | null;
}

/** Upstream did nothing, and asks to be called later. */
const BUSY = [429, 503];
/** Upstream may have done it or not, so only a read is sent again. */
const BROKEN = [0, 500, 502, 504];
const MAX_BUSY_RETRIES = 8;
const MAX_BROKEN_RETRIES = 2;
const MAX_WAIT_MS = 300_000;
/** After this many calls in a row were given up, upstream is taken to be down. */
const MAX_FAILURES_IN_A_ROW = 50;
/** The workspace's own token endpoint. None is discovered, so no reply can send the secret elsewhere. */
const TOKEN_PATH = '/oidc/v1/token';

const tokenReply = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.coerce.number().catch(3600) });
const errorReply = z.object({ error_code: z.string(), error: z.string(), message: z.string(), detail: z.string() });

function jsonIn(text: string): unknown {
  try {
    // A workspace's id is an int64, which a number may not hold.
    return JSON.parse(text.replace(/("workspace_id"\s*:\s*)(\d+)/g, '$1"$2"'));
  } catch {
    return undefined;
  }
}

/** `Retry-After` is in seconds, or a date. */
function waitAskedFor({ retryAfter }: Reply): number {
  if (!retryAfter) return 0;
  return (/^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now()) || 0;
}

/** Calls to one upstream: signed, bounded and retried. */
export class Transport {
  /** Every request sent so far, retries included. */
  requests = 0;
  private readonly limit: LimitFunction;
  private readonly secrets = new Secrets();
  private access?: { header: Promise<string>; renewAt: number };
  /** A limit on the rate is the caller's, so one reply that asks for a wait holds back every call. */
  private quietUntil = 0;
  private failuresInARow = 0;

  constructor(
    private readonly settings: UpstreamSettings,
    private readonly signal?: AbortSignal,
  ) {
    this.limit = pLimit(settings.parallel);
    if (signal) setMaxListeners(0, signal);
    const { credential } = settings;
    if (credential) this.secrets.add('token' in credential ? credential.token : credential.clientSecret);
  }

  call<Shape extends z.ZodType>(shape: Shape, call: Call): Promise<z.output<Shape>> {
    return this.limit(async () => {
      const authorization = await this.authorization();
      const used = this.access;
      let reply = await this.sendUntilAnswered(call, authorization);
      if (reply.status === 401 && used) {
        if (this.access === used) this.access = undefined;
        reply = await this.sendUntilAnswered(call, await this.authorization());
      }
      return this.parse(shape, call, reply);
    });
  }

  /** Whether upstream answers this call without any credential. */
  async answersAnyone(call: Call): Promise<boolean> {
    const reply = await this.limit(() => this.sendUntilAnswered(call, undefined));
    if (![200, 401, 403].includes(reply.status)) throw this.errorOf(call, reply);
    return reply.status === 200;
  }

  private async authorization(): Promise<string | undefined> {
    const { credential } = this.settings;
    if (!credential || 'token' in credential) return credential ? `Bearer ${credential.token}` : undefined;
    if (this.access && Date.now() < this.access.renewAt) return this.access.header;
    const basic = btoa(`${credential.clientId}:${credential.clientSecret}`);
    this.secrets.add(basic);
    const body = new URLSearchParams({ grant_type: 'client_credentials', scope: 'all-apis' });
    const call: Call = { method: 'POST', path: TOKEN_PATH, body };
    const header = this.sendUntilAnswered(call, `Basic ${basic}`).then((reply) => {
      access.renewAt = 0;
      const { access_token, expires_in } = this.parse(tokenReply, call, reply);
      this.secrets.add(access_token);
      access.renewAt = Date.now() + expires_in * 900;
      return `Bearer ${access_token}`;
    });
    const access = (this.access = { header, renewAt: Infinity });
    return header;
  }

  private async sendUntilAnswered(call: Call, authorization: string | undefined): Promise<Reply> {
    for (let busy = 0, broken = 0; ;) {
      while (Date.now() < this.quietUntil) await this.wait(this.quietUntil - Date.now());
      const reply = await this.send(call, authorization);
      const isBusy = BUSY.includes(reply.status);
      if (!isBusy && !BROKEN.includes(reply.status)) {
        this.failuresInARow = 0;
        return reply;
      }
      const asked = isBusy ? waitAskedFor(reply) : 0;
      if (asked > MAX_WAIT_MS) {
        fail('UNAVAILABLE', `Upstream asks not to be called for ${Math.ceil(asked / 60_000)} minutes.`);
      }
      this.quietUntil = Math.max(this.quietUntil, Date.now() + asked);
      if (isBusy ? busy++ === MAX_BUSY_RETRIES : call.method === 'PATCH' || broken++ === MAX_BROKEN_RETRIES) {
        if (++this.failuresInARow < MAX_FAILURES_IN_A_ROW) return reply;
        const last = reply.status === 0 ? `no reply: ${reply.text}` : `status ${reply.status}`;
        fail('UNAVAILABLE', `${MAX_FAILURES_IN_A_ROW} calls to upstream failed in a row, the last with ${last}.`);
      }
      if (asked <= 0) await this.wait(this.settings.retryMs * 2 ** (busy + broken - 1) * (0.5 + Math.random() / 2));
    }
  }

  private wait(ms: number): Promise<void> {
    return setTimeout(ms, undefined, { signal: this.signal });
  }

  private async send({ method, path, query = {}, body }: Call, authorization: string | undefined): Promise<Reply> {
    this.signal?.throwIfAborted();
    const url = new URL(this.settings.url + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, String(value));
    const isJson = body !== undefined && !(body instanceof URLSearchParams);
    // Not `AbortSignal.any`, which on Node 20 keeps every request's signal alive for as long as the sync's.
    const ending = new AbortController();
    const end = (): void => ending.abort();
    const timer = globalThis.setTimeout(end, this.settings.timeoutMs);
    this.signal?.addEventListener('abort', end);
    this.requests++;
    try {
      const response = await fetch(url, {
        method,
        headers: { ...(authorization && { authorization }), ...(isJson && { 'content-type': 'application/json' }) },
        body: isJson ? JSON.stringify(body) : body,
        redirect: 'manual',
        cache: 'no-store',
        signal: ending.signal,
      });
      return { status: response.status, text: await response.text(), retryAfter: response.headers.get('retry-after') };
    } catch (error) {
      this.signal?.throwIfAborted();
      if (ending.signal.aborted) return { status: 0, text: `none came within ${this.settings.timeoutMs / 1000} s` };
      const { code = 'unknown cause' } = ((error as Error).cause ?? {}) as { code?: string };
      return { status: 0, text: `the connection failed (${code})` };
    } finally {
      clearTimeout(timer);
      this.signal?.removeEventListener('abort', end);
    }
  }

  private parse<Shape extends z.ZodType>(shape: Shape, call: Call, reply: Reply): z.output<Shape> {
    if (reply.status < 200 || reply.status >= 300) throw this.errorOf(call, reply);
    const parsed = shape.safeParse(jsonIn(call.path === TOKEN_PATH ? reply.text : this.secrets.strike(reply.text)));
    if (parsed.success) return parsed.data;
    throw upstreamError(0, `Upstream's reply to ${call.method ?? 'GET'} ${call.path} is not in Unity Catalog's shape.`);
  }

  private errorOf({ method = 'GET', path }: Call, { status, text }: Reply): UpstreamError {
    if (status === 0) return upstreamError(0, `Upstream gave no reply to ${method} ${path}: ${text}.`);
    const answered = `Upstream answered ${status} to ${method} ${path}`;
    if (status < 400) return upstreamError(status, `${answered}. Redirects are not followed: check the address.`);
    if (status === 401)
      return upstreamError(status, 'Upstream answered 401: the credential is missing, wrong or expired.');
    const said = Object.values(errorReply.partial().safeParse(jsonIn(text)).data ?? {});
    const words = this.secrets.quote(said.join(': '));
    return upstreamError(status, words ? `${answered}: ${words}` : `${answered}.`);
  }
}
