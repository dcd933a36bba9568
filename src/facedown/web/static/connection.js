// Keeps a page in touch with its table: by socket when it can, and by polling when it cannot.

const TICK = 500;
const PING_AFTER = 8000;
const ANSWER_WITHIN = 3000;
const PATIENCE = 7000; // for a request, or a new socket
const POLL_EVERY = 1500;
const LARGEST_MESSAGE = 16000; // characters that are sure to fit the server's limit in bytes
const JSON_PLEASE = { accept: "application/json" };
const SHUT_OUT = [401, 404];

export class Connection {
  #socket;
  #live = false;
  #heard = 0;
  #asked = 0; // when we last sent something that has had no answer
  #tried = 0;
  #polled = 0;
  #ticked = Date.now();
  #unanswered = new Map();

  // `page` gives `url`, `query` and `version`, and takes `update`, `status` and `shutOut`.
  constructor(page) {
    this.page = page;
    this.#connect();
    setInterval(() => this.#tick(), TICK);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#wake();
      if (this.#socket?.readyState === WebSocket.OPEN) {
        this.#socket.send(document.hidden ? "hidden" : "shown");
      }
    });
    addEventListener("online", () => this.#wake());
  }

  // Resolves to a refusal's sentence, or to nothing. Its id makes a move safe to send again.
  send(id, fields) {
    return new Promise((resolve) => {
      this.#unanswered.set(id, { fields, resolve });
      const message = JSON.stringify({ type: "move", id, move: fields });
      if (this.#live && message.length < LARGEST_MESSAGE) this.#ask(message);
      else this.#post(id, fields);
    });
  }

  #ask(message) {
    this.#asked ||= Date.now();
    this.#socket.send(message);
  }

  #answer(id, refusal) {
    this.#unanswered.get(id)?.resolve(refusal);
    this.#unanswered.delete(id);
  }

  #connect() {
    this.#drop();
    this.#tried = this.#heard = Date.now();
    const address = new URL(`${this.page.url}/live${this.page.query}`, location);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onopen = () =>
      socket.send(JSON.stringify({ since: this.page.version, hidden: document.hidden }));
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code }) => {
      if (SHUT_OUT.includes(code - 4000)) this.page.shutOut();
      this.#drop();
    };
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#live = false;
    this.#asked = 0;
  }

  #receive(data) {
    this.#heard = Date.now();
    this.#asked = 0;
    if (data === "pong") return;
    const message = JSON.parse(data);
    if (message.type !== "refused") this.page.update(message);
    this.#answer(message.id, message.message);
    if (!this.#live) {
      this.#live = true;
      this.#inTouch();
    }
  }

  #inTouch() {
    this.page.status("");
    for (const [id, { fields }] of this.#unanswered) this.#post(id, fields);
  }

  #tick() {
    const now = Date.now();
    const slept = now - this.#ticked > ANSWER_WITHIN && !document.hidden;
    this.#ticked = now;
    if (slept) return this.#wake();
    if (this.#asked && now - this.#asked > ANSWER_WITHIN && !document.hidden) {
      this.page.status("quiet");
      this.#connect();
    } else if (this.#live) {
      if (!this.#asked && now - this.#heard > PING_AFTER) this.#ask("ping");
    } else {
      if (now - this.#tried > (this.#socket ? PATIENCE : 2 * POLL_EVERY)) this.#connect();
      if (now - this.#polled > POLL_EVERY && now - this.#tried >= TICK) this.#poll();
    }
  }

  // After sleep a socket can look open and be dead, and finding out takes longer than a new one.
  #wake() {
    this.#ticked = Date.now();
    if (this.#live && Date.now() - this.#heard < POLL_EVERY) return;
    this.#connect();
  }

  async #poll() {
    this.#polled = Date.now();
    const address = new URL(`${this.page.url}/update${this.page.query}`, location);
    address.searchParams.set("since", this.page.version);
    if (document.hidden) address.searchParams.set("hidden", "");
    try {
      const response = await this.#fetch(address);
      const message = await response.json();
      // Only our own refusals have a code. A relay that has lost the server may answer 404 too.
      if (SHUT_OUT.includes(response.status) && message.code) return this.page.shutOut();
      if (!response.ok) throw new Error(response.statusText);
      if (this.#live || message.version < this.page.version) return;
      this.page.update(message);
      this.#inTouch();
    } catch {
      if (!this.#live) this.page.status("lost");
    }
  }

  async #post(id, fields) {
    const body = new URLSearchParams([...fields.filter(([name]) => name !== "id"), ["id", id]]);
    try {
      const response = await this.#fetch(this.page.url + this.page.query, { method: "POST", body });
      this.#answer(id, response.ok ? undefined : (await response.json()).message);
      if (!this.#live) this.#poll();
    } catch {
      this.page.status("unsent");
    }
  }

  #fetch(address, options) {
    const signal = AbortSignal.timeout(PATIENCE);
    return fetch(address, { headers: JSON_PLEASE, signal, ...options });
  }
}
