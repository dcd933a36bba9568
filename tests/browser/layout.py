"""What can be wrong with a page on a phone, and a game that shows each kind of page."""

MOVES = 12

_FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility() && !part.closest(".unseen"));
  const box = (part) => part.getBoundingClientRect();
  const faults = [];
  const note = (fault, parts) => faults.push(...parts.map((part) => `${fault}: ${part.innerText}`));
  const onTop = (part) => [4, box(part).height - 4].every((down) => part.contains(
    document.elementFromPoint(box(part).left + box(part).width / 2, box(part).top + down)));
  const cut = (part) => {
    for (let within = part; !within.matches(".cast, main"); within = within.parentElement) {
      const clips = getComputedStyle(within).overflowX === "hidden";
      if (clips && within.scrollWidth > within.clientWidth + 1) return true;
    }
  };

  note("small", all("body *").filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12
    && [...part.childNodes].some((node) => node.data?.trim())));
  note("cut", all("main bdi").filter(cut));
  note("squeezed", all(".top h1, .top button").filter((part) =>
    box(part).width < 43.5 || box(part).right > innerWidth || box(part).height > 48));
  if (document.documentElement.scrollWidth > innerWidth) faults.push("too wide");

  const story = box(document.getElementById("scroll"));
  const seen = document.querySelector(".screen") ? story.height
    : Math.min(story.bottom, innerHeight) - Math.max(story.top, 0);
  if (innerHeight >= 844 && seen < innerHeight / 3) faults.push(`the story has ${seen} px`);

  const keyboardUp = innerHeight < 500;
  if (keyboardUp) document.getElementById("say")?.scrollIntoView({ block: "end" });
  note("covered", all("#say > *").filter((part) => !onTop(part)));
  scrollTo(0, 0);
  note("off the screen", all("#hand").filter((hand) =>
    !keyboardUp && box(hand).bottom > innerHeight + 1));
  const due = innerHeight >= 844 && document.querySelector("[data-due]:not(#hand:has([open]) *)");
  note("out of reach", due ? all("#hand :is(button, summary)").slice(0, 1).filter((part) =>
    box(part).bottom > innerHeight) : []);
  return faults;
}"""

FAULTS = f"""() => {{
  const faults = {_FAULTS};
  const found = faults();
  for (const fold of document.querySelectorAll("#hand details:not([open])")) {{
    fold.open = true;
    found.push(...faults());
    fold.open = false;
  }}
  return [...new Set(found)];
}}"""


def phases(table, chance):
    """Plays at random, and names each moment, with who has something new before them."""
    met = set()
    for number in range(MOVES):
        for person in table.people:
            kinds = frozenset(offer["move"]["type"] for offer in person.game_offers())
            if kinds not in met:
                met.add(kinds)
                yield f"move {number}", person
        table.play(chance)
    table.host.move("undo")
    yield "undone", table.host
    table.host.move("pause")
    yield "paused", table.host
    table.host.move("resume")
    table.host.move("end")
    for person in table.people[:2]:
        yield "credits", person
