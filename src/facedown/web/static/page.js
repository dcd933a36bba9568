// Conveniences for any page: copying a link, going back, printing, and reading a personal link.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.hasAttribute("data-back")) history.back();
  if (button?.hasAttribute("data-print")) print();
  if (button?.hasAttribute("data-copy")) {
    // A home network's plain HTTP has no clipboard API, and the old way works everywhere.
    getSelection().selectAllChildren(button.parentElement.querySelector(".link"));
    if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  }
});

const token = document.querySelector("[data-from-fragment]");
if (token && location.hash) {
  token.value = location.hash.slice(1);
  token.closest("label").hidden = true;
  history.replaceState(null, "", location.pathname);
}
