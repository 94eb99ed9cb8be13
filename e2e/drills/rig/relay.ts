import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** The network between a server and a drill's own PostgreSQL, which can fail. */
export async function startRelay(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const links = new Set<{ near: Socket; isDead: boolean }>();
  let isHanging = false;
  let losesCommitReply = false;

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    const link = { near, isDead: isHanging };
    let [hasLogged, isDoomed] = [false, false];
    links.add(link);
    near.on('data', (bytes) => {
      if (link.isDead) return;
      hasLogged ||= losesCommitReply && bytes.includes('"Revision" SET');
      if (hasLogged && bytes.includes('COMMIT')) [isDoomed, losesCommitReply] = [true, false];
      far.write(bytes);
    });
    far.on('data', (bytes) => (isDoomed ? near.destroy() : link.isDead || near.write(bytes)));
    near.on('error', () => {}).on('close', () => (links.delete(link), far.destroy()));
    far.on('error', () => {}).on('close', () => link.isDead || near.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: Object.assign(new URL(databaseUrl), { port: (server.address() as AddressInfo).port }).href,
    /** Connections stay open and carry nothing, for good; new ones too, until `heal`. */
    hang() {
      isHanging = true;
      for (const link of links) link.isDead = true;
    },
    heal: () => void (isHanging = false),
    /** PostgreSQL commits the next revision, and the connection breaks before it can say so. */
    loseNextCommitReply: () => void (losesCommitReply = true),
    close() {
      server.close();
      for (const { near } of links) near.destroy();
    },
  };
}
