import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Forwards each connection to whatever `choose` returns, and resets it when that is nothing. */
export async function startProxy({ host = '127.0.0.1', port = 0 }, choose) {
  const open = new Set();
  const server = createServer({ noDelay: true }, (client) => {
    const target = choose();
    if (!target) return client.resetAndDestroy();
    const upstream = connect({ ...target, noDelay: true });
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      open.add(from);
      from.on('error', () => to.destroy()).on('close', () => open.delete(from));
      from.pipe(to);
    }
  });
  await once(server.listen(port, host), 'listening');
  function cut() {
    for (const socket of open) socket.destroy();
  }
  return {
    port: server.address().port,
    /** Ends the open connections. */
    cut,
    stop() {
      server.close();
      cut();
    },
  };
}
