import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';

/** An HTTP server on loopback that keeps what it is sent. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const path = request.url ?? '';
    receiver.calls.push({ path, headers: request.headers, body: await text(request) });
    receiver.answer(response, path);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const receiver = {
    port,
    url: `http://127.0.0.1:${port}`,
    connections: 0,
    calls: [] as { path: string; headers: IncomingHttpHeaders; body: string }[],
    answer: ((response) => response.end()) as (response: ServerResponse, path: string) => unknown,
    close: () => server.close().closeAllConnections(),
  };
  server.on('connection', () => receiver.connections++);
  return receiver;
}

/** An SMTP server on loopback, without TLS, that keeps what it is sent. */
export async function startMailServer(options: SMTPServerOptions = {}) {
  const mails: { recipients: string[]; mail: ParsedMail }[] = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    async onData(stream, { envelope }, done) {
      mails.push({ recipients: envelope.rcptTo.map(({ address }) => address), mail: await simpleParser(stream) });
      done();
    },
    ...options,
  });
  // A client that gives up resets its connection.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.server.address() as AddressInfo).port}`;
  return { host, url: `smtp://${host}`, mails, close: () => server.close() };
}
