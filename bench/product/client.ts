import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

/** Node's own client, since `fetch` would add as much to each call as the server takes. */
const agent = new Agent({ keepAlive: true, maxSockets: 64, timeout: 2000 });

export interface Credentials {
  authorization: string;
  cookie: string;
}

export interface Body {
  type: string;
  content: string | Uint8Array;
}

/** One principal's calls to one server. Anything but success is an error, so that no refusal is timed. */
export class Client {
  constructor(
    readonly url: string,
    readonly credentials: Credentials,
  ) {}

  /** A read of the console's. */
  query(name: string, input: object = {}): Promise<string> {
    return this.get(`/api/console/${name}`, { input: JSON.stringify(input) });
  }

  async get(path: string, params: Record<string, string> = {}): Promise<string> {
    return text(await this.send(`${path}?${new URLSearchParams(params).toString()}`));
  }

  async post<Reply>(path: string, body: object): Promise<Reply> {
    return JSON.parse(await this.upload(path, { type: 'application/json', content: JSON.stringify(body) })) as Reply;
  }

  async upload(path: string, body: Body): Promise<string> {
    return text(await this.send(path, body));
  }

  /** Reads a long reply to its end, and keeps none of it. */
  async download(path: string): Promise<void> {
    await once((await this.send(path)).resume(), 'end');
  }

  private async send(path: string, body?: Body): Promise<IncomingMessage> {
    const { authorization, cookie } = this.credentials;
    const headers = {
      ...(/^\/api\/(?!console)/.test(path) ? { authorization } : { cookie }),
      ...(body && { 'content-type': body.type, 'x-requested-with': 'bench' }),
    };
    const sent = request(this.url + path, { agent, headers, method: body ? 'POST' : 'GET' }).end(body?.content);
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    if ((response.statusCode ?? 500) < 300) return response;
    throw new Error(`${path} answered ${response.statusCode}: ${await text(response)}`);
  }
}
