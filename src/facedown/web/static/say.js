// The box for adding to the story. A draft outlives a reload, and leaves only once it is accepted.

export function keepDraft(form, memory) {
  const box = form.elements.text;
  box.value ||= memory.get("draft") ?? "";
  box.addEventListener("input", () => memory.set("draft", box.value));

  box.addEventListener("keydown", (event) => {
    // 229 is how Safari marks the Enter that confirms a composed word.
    const composing = event.isComposing || event.keyCode === 229;
    const keyboard = matchMedia("(pointer: fine)").matches;
    if (event.key === "Enter" && keyboard && !event.shiftKey && !composing) {
      event.preventDefault();
      form.requestSubmit(form.querySelector("button"));
    }
  });

  function write(text) {
    box.value = text;
    memory.set("draft", text);
  }

  return {
    accepted: (text) => box.value.startsWith(text) && write(box.value.slice(text.length)),
    // For words that were being typed into a form when the game moved on and took it away.
    rescue(text) {
      write([box.value, text].filter(Boolean).join("\n"));
      box.focus({ preventScroll: true });
    },
  };
}
