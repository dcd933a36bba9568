// A service on loopback that takes each call and never answers.

import { once } from "node:events";
import { createServer } from "node:net";

export async function hangingService() {
  const calls = new Set();
  const server = createServer((call) => calls.add(call.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    for (const call of calls) call.destroy();
    server.close();
  };
  return { host: `127.0.0.1:${server.address().port}`, calls, close };
}
