import pLimit from 'p-limit';
import type { Call } from './calls';
import { HIDDEN } from './world';

export interface Reply {
  call: Call;
  status: number;
  body: string;
  /** `ok`, or the error's code. */
  outcome: string;
}

const hiddenNamesIn = (text: string) => [...new Set(text.toLowerCase().match(HIDDEN))];

function outcomeOf(call: Call, status: number, body: string) {
  if (call.handler.startsWith('action'))
    return /"ok":false,"error":\{"code":"(\w+)"/.exec(body)?.[1] ?? (status === 200 ? 'ok' : String(status));
  return status < 400 ? 'ok' : (/"error_code":"(\w+)"/.exec(body)?.[1] ?? String(status));
}

/** Someone who makes calls with a session and a token, and notes every hidden name that they had not sent themselves. */
export class Visitor {
  readonly learnt: { name: string; from: string }[] = [];
  /** What they have written may come back to them later, as in their own request. */
  private readonly written = new Set<string>();
  private readonly read = new Map<string, Promise<Reply>>();

  constructor(
    private readonly url: string,
    readonly credentials: Record<string, string> = {},
    /** What they may read even though it spells out a hidden name. */
    private readonly ownTexts: string[] = [],
  ) {}

  /** Reads go several at once and only once until the next write; writes go in order. */
  async make(calls: Call[]): Promise<Reply[]> {
    const limit = pLimit(6);
    const replies: Promise<Reply>[] = [];
    for (const call of calls) {
      if (call.method === 'GET') {
        const key = JSON.stringify(call);
        if (!this.read.has(key))
          this.read.set(
            key,
            limit(() => this.send(call)),
          );
        replies.push(this.read.get(key));
      } else {
        await Promise.all(replies);
        this.read.clear();
        replies.push(this.send(call));
      }
    }
    return Promise.all(replies);
  }

  private async send(call: Call): Promise<Reply> {
    const { method, path, headers } = call;
    const response = await fetch(this.url + path, {
      method,
      headers: { ...this.credentials, origin: this.url, ...headers },
      body: call.body,
      // Next first sends a router's request to the address with its cache key.
      redirect: headers?.rsc ? 'follow' : 'manual',
    });
    const body = await response.text();
    const searched = this.ownTexts.reduce((text, own) => text.replaceAll(own, ''), body);
    const sent = hiddenNamesIn(`${decodeURIComponent(path)} ${call.body}`);
    if (method !== 'GET') for (const name of sent) this.written.add(name);
    for (const name of hiddenNamesIn(JSON.stringify([...response.headers]) + searched)) {
      if (sent.includes(name) || this.written.has(name)) continue;
      const at = searched.toLowerCase().indexOf(name);
      this.learnt.push({
        name,
        from: `${method} ${decodeURIComponent(path)} ${call.body ?? ''}: …${searched.slice(Math.max(0, at - 100), at + 60)}`,
      });
    }
    return { call, status: response.status, body, outcome: outcomeOf(call, response.status, body) };
  }
}
