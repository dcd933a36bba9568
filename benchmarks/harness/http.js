// Requests to a server on loopback. Bodies come back as they were sent, so they can be weighed.

import { once } from "node:events";
import { Agent, request as send } from "node:http";
import { buffer } from "node:stream/consumers";

// Idle connections are dropped here before the server would drop them under a new request.
const agent = new Agent({ keepAlive: true, timeout: 1000 });

export async function request(port, path, { method = "GET", headers = {}, body } = {}) {
  const started = performance.now();
  const asking = send({ host: "127.0.0.1", port, path, method, headers, agent }).end(body);
  const [response] = await once(asking, "response");
  const bytes = await buffer(response);
  if (response.statusCode >= 300) {
    throw new Error(`${method} ${path} got ${response.statusCode}: ${bytes.subarray(0, 300)}`);
  }
  return { bytes, headers: response.headers, ms: performance.now() - started };
}

export async function post(port, path, json, headers = {}) {
  const { bytes } = await request(port, path, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(json),
  });
  return JSON.parse(bytes);
}
