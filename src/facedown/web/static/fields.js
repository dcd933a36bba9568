// The boxes and choices of the page's forms, and how to know one again after it is redrawn.

const FIELDS = "textarea, select, input";
const NEVER_KEPT = "[type=hidden], [type=password], [type=file], [data-from-fragment]";

const isChoice = (field) => ["radio", "checkbox"].includes(field.type);

export const holdsWords = (field) => ["text", "textarea"].includes(field.type);

export const isField = (node) =>
  node.matches(FIELDS) && !node.matches(NEVER_KEPT) && Boolean(node.form && node.name);

export const allFields = () => [...document.querySelectorAll(FIELDS)].filter(isField);

// A field is known by what it is for, and not by the question that it answers at the moment.
export function keyOf(field) {
  const { form, name, type } = field;
  const namesakes = [...form.elements].filter((other) => other.name === name && isField(other));
  const which = { radio: "", checkbox: timeless(field.value) }[type] ?? namesakes.indexOf(field);
  // Each idea brings its own words, which no draft for another may hide. So does a field that is
  // keyed apart from the rest of its form.
  const apart = holdsWords(field) && field.closest(".idea, form [data-key]");
  const suggested = apart ? field.defaultValue : "";
  return JSON.stringify([regionOf(field), purposeOf(form), name, which, suggested]);
}

// What the person has made of it, or undefined if it is as the server drew it.
export function entryIn(field) {
  if (field.type === "radio") {
    return field.checked && !field.defaultChecked ? timeless(field.value) : undefined;
  }
  if (isChoice(field)) return field.checked === field.defaultChecked ? undefined : field.checked;
  const drawn = field.options
    ? (field.querySelector("[selected]") ?? field.options[0])?.value
    : field.defaultValue;
  return field.value === drawn ? undefined : field.value;
}

export function enter(field, entry) {
  if (field.type === "radio") field.checked = timeless(field.value) === entry;
  else if (isChoice(field)) field.checked = entry;
  else if (field.value !== entry) field.value = entry;
}

export function foldsAround(node) {
  const fold = node.parentElement?.closest("details");
  return fold ? [fold, ...foldsAround(fold)] : [];
}

const timeless = (move) => move.replace(/(^|&)prompt=[^&]*/, "");
const moveOf = (form) => [...form.elements].find(({ name }) => name === "move")?.value ?? "";
const typeOf = (form) =>
  new URLSearchParams(moveOf(form)).get("type") ?? form.getAttribute("action");

// The panel's own regions count as one, since an idea's form stands in for the usual one.
function regionOf(field) {
  const region = field.closest("[data-region]");
  return region?.parentElement?.id === "hand" ? "hand" : region?.id;
}

// The type of its move, unless it is one of a row of such forms, each about something else.
function purposeOf(form) {
  const region = form.closest("[data-region]");
  const alike = [...(region?.querySelectorAll("form") ?? [])].filter(
    (other) => other.closest("[data-region]") === region && typeOf(other) === typeOf(form),
  );
  return alike.length > 1 ? timeless(moveOf(form)) : typeOf(form);
}
