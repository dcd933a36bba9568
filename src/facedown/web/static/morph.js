// Changes the page to match new HTML, in place, so that focus, typing and open panels stay.

// These say what the person is doing, which the server cannot know.
const THE_PAGES_OWN = ["open", "aria-busy"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Two nodes with one key are the same thing. A different card is a new one, and is dealt afresh.
function key(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const card = node.classList.contains("card") && node.getAttribute("aria-label");
  const field = node.matches("input, textarea, select") && `${node.type} ${node.name}`;
  return `${node.nodeName} ${node.id || node.dataset.key || card || field || ""}`;
}

export function morph(present, wanted) {
  const fresh = [...wanted.childNodes];
  const spare = [...present.childNodes];
  // Pair nodes off in order, and never move one: moving a field would close a phone's keyboard.
  let from = 0;
  const pairs = fresh.map((node) => {
    const wantedKey = key(node);
    const mayJump = node.nodeType === Node.ELEMENT_NODE;
    const at = spare.findIndex(
      (old, i) => i >= from && (mayJump || i === from) && key(old) === wantedKey,
    );
    if (at < 0) return null;
    from = at + 1;
    return spare[at];
  });
  for (const old of spare) if (!pairs.includes(old)) old.remove();
  let next = present.firstChild;
  fresh.forEach((node, i) => {
    if (pairs[i]) {
      update(pairs[i], node);
      next = pairs[i].nextSibling;
    } else {
      present.insertBefore(node, next);
    }
  });
}

export function update(present, wanted) {
  if (present.nodeType !== Node.ELEMENT_NODE) {
    if (present.data !== wanted.data) present.data = wanted.data;
    return;
  }
  if (present.matches("[data-region], .picker")) return;
  for (const name of new Set([...present.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (THE_PAGES_OWN.includes(name) || value === present.getAttribute(name)) continue;
    if (value === null) present.removeAttribute(name);
    else present.setAttribute(name, value);
  }
  morph(present, wanted);
}
