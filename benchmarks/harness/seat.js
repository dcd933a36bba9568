// One socket at a table. Every contender's seats use this client, and parse all that they are sent.

import WebSocket from "ws";

export class Seat {
  version = -1;
  #socket;
  #wire;
  #awaited;

  // A subclass gives `greet()`, and `read(text)`, which returns the version if that was an update.
  constructor(port, path, headers = {}) {
    const options = { headers, perMessageDeflate: false };
    this.#socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, options)
      .on("upgrade", (response) => {
        this.#wire = response.socket;
      })
      .on("open", () => this.greet())
      .on("message", (data) => this.#hear(data.toString()))
      .on("close", (code, reason) => {
        throw new Error(`The server closed a socket: ${code} ${reason}`);
      });
  }

  get bytesReceived() {
    return this.#wire.bytesRead;
  }

  // Resolves when this seat has been told of that version.
  reach(version) {
    return new Promise((resolve) => {
      if (this.version >= version) resolve();
      else this.#awaited = { version, resolve };
    });
  }

  send(text) {
    this.#socket.send(text);
  }

  leave() {
    this.#socket.removeAllListeners("close").removeAllListeners("message").terminate();
  }

  #hear(text) {
    this.version = this.read(text) ?? this.version;
    if (this.version >= this.#awaited?.version) this.#awaited.resolve();
  }
}
