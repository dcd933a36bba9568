// What a page remembers in the browser, under a name that no other table or seat has.

export class Memory {
  #storage;
  #owner;
  #unstored = new Map();

  // `storage` is "localStorage" or "sessionStorage". Even naming one throws, if it is turned off.
  constructor(storage, owner) {
    this.#storage = storage;
    this.#owner = owner;
  }

  get(name) {
    if (this.#unstored.has(name)) return this.#unstored.get(name);
    try {
      return window[this.#storage].getItem(`${this.#owner} ${name}`);
    } catch {
      return null;
    }
  }

  // Setting null forgets. What the browser will not store lasts as long as the page.
  set(name, value) {
    try {
      if (value === null) window[this.#storage].removeItem(`${this.#owner} ${name}`);
      else window[this.#storage].setItem(`${this.#owner} ${name}`, value);
      this.#unstored.delete(name);
    } catch {
      this.#unstored.set(name, value);
    }
  }

  // Lets `change` alter a stored object. It is read afresh, since another tab may share it.
  edit(name, change) {
    const before = this.get(name);
    const record = JSON.parse(before ?? "{}");
    const result = change(record);
    const after = Object.keys(record).length ? JSON.stringify(record) : null;
    if (after !== before) this.set(name, after);
    return result;
  }
}
