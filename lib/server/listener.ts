import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fail } from '@/lib/evaluator/errors';
import type { Settings } from './settings';

/** Longer than the minute for which load balancers reuse a connection, or they would send into one that is closing. */
const KEEP_ALIVE_MS = 65_000;

/** The port, from before the server is ready until its last reply is sent. */
export class Listener {
  handle: RequestListener = (_, response) => response.writeHead(503, { 'retry-after': '1' }).end('Starting\n');
  private readonly unanswered = new Set<ServerResponse>();
  private draining = false;

  readonly server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    this.unanswered.add(response);
    response.once('close', () => {
      this.unanswered.delete(response);
      if (this.draining) this.server.closeIdleConnections();
    });
    if (this.draining) response.setHeader('connection', 'close');
    this.handle(request, response);
  });

  /** Gives the port that it took. */
  async listen({ host, port }: Settings): Promise<number> {
    await once(this.server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) =>
      fail(
        'UNAVAILABLE',
        error.code === 'EADDRINUSE'
          ? `Port ${port} is in use. Stop what uses it, or set PORT to another.`
          : `Cannot listen on ${host}:${port} (${error.code}). Check GRANTLINE_HOST and PORT.`,
      ),
    );
    return (this.server.address() as AddressInfo).port;
  }

  /** Takes no new connection, and waits until every request has its reply. */
  async drain(): Promise<void> {
    this.draining = true;
    this.server.close();
    for (const response of this.unanswered) if (!response.headersSent) response.setHeader('connection', 'close');
    // Not the server's own end, which would also wait for connections that a browser opened and never used.
    for (const response of this.unanswered) await once(response, 'close');
  }
}
