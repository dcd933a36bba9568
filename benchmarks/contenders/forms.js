// Finds the moves on a page, and fills in their forms as a person would.
// Patterns stand in for a parser, which would take more of the two cores than the server does.

import { pick } from "../harness/numbers.js";

const TAG = /<(form|button|input|textarea)\b([^>]*)>|<div id="([^"]+)" data-region>/g;
const NAME = / name="([^"]*)"/;
const VALUE = / value="([^"]*)"/;
const CHOICE = / type="(radio|checkbox)"/;
const TYPE = /(?:^|&)type=(\w+)/;

// The starts of forms, the named controls and the slots in one region's HTML, in order.
export function scan(html) {
  const found = [];
  for (const [, tag, attributes, slot] of html.matchAll(TAG)) {
    if (slot) found.push({ slot });
    else if (tag === "form") found.push({ tag });
    else if (NAME.test(attributes)) found.push(control(tag, attributes));
  }
  return found;
}

function control(tag, attributes) {
  const name = NAME.exec(attributes)[1];
  const value = (VALUE.exec(attributes)?.[1] ?? "").replaceAll("&amp;", "&");
  const choice = CHOICE.test(attributes);
  // Of a group of moves, such as which card to place, the one that the page has ticked is kept.
  const spells = name === "move" && (!choice || attributes.includes(" checked"));
  return { tag, name, value, choice, type: spells ? TYPE.exec(value)?.[1] : undefined };
}

// Each way to make a move: its type, the control that spells it, and the form that completes it.
export function taps(scanned) {
  const found = [];
  let form = [];
  for (const item of scanned) {
    if (item.tag === "form") form = [];
    else form.push(item);
    if (item.type) found.push({ type: item.type, move: item, form });
  }
  return found;
}

// The fields that the page would send, with one of each group of choices and one button pressed.
export function fillIn({ move, form }, text) {
  const others = form.filter(({ name }) => name !== "move");
  const oneOf = (controls) => (controls.length > 0 ? [pick(controls)] : []);
  const groups = new Set(others.filter(({ choice }) => choice).map(({ name }) => name));
  const sent = [
    move,
    ...others.filter(({ tag, choice }) => tag !== "button" && !choice),
    ...[...groups].flatMap((group) => oneOf(others.filter(({ name }) => name === group))),
    ...(move.tag === "button" ? [] : oneOf(others.filter(({ tag }) => tag === "button"))),
  ];
  return sent.map(({ name, value }) => [name, name === "text" && text ? text : value]);
}
