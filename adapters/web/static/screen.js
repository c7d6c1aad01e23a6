// Draws cards, and any Screen as chat would show it.

import { control, press } from "./app.js";
import { h } from "./dom.js";
import { now, pending } from "./socket.js";

/** It is only a picture, so whatever holds it must name it. @param {Card} card @param {Record<string, unknown>} [props] */
export function card([face, colour, corner], props = {}) {
  const printed = { "data-face": face.replaceAll("/", "/\u200b"), "data-corner": corner };
  return h("span.card", { [`.${colour}`]: true, ".choice": face.length > 1, ...printed, ...props });
}

/** @param {Card} card */
export function named([face, colour, corner]) {
  if (colour === "back") return "face down";
  const letter = face === "?" ? "wild" : face;
  return corner === "★" ? `rare ${letter}` : corner ? `${letter}, ${counted(Number(corner), "point")}` : letter;
}

/** Cards that are only to be looked at. @param {Card[]} cards @param {string} label @param {Record<string, unknown>} [props] */
export function cardRow(cards, label, props = {}) {
  const drawn = cards.map((each, i) => card(each, { key: `${i} ${each}`, "--i": i }));
  return h("div.cards", { role: "img", "aria-label": label, ...props }, drawn);
}

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} at */
function moment(at) {
  const seconds = Math.round(at - now());
  const date = new Date(Date.now() + seconds * 1000);
  const day = Math.abs(seconds) > 12 * 3600 ? /** @type {const} */ ("long") : undefined;
  const time = date.toLocaleString(undefined, { weekday: day, hour: "numeric", minute: "2-digit" });
  if (seconds >= 0 && seconds < 120) return `in ${counted(seconds, "second")}`;
  return day ? `on ${time}` : `at ${time}`;
}

/** @param {Span} span */
const textOf = (span) => (typeof span === "string" ? span : span.type === "Time" ? moment(span.at) : span.text);

/** @param {Item[]} [items] */
export function plain(items = []) {
  const lines = items.map((item) => (Array.isArray(item) ? item : item.type === "Note" ? item.line : item.rows));
  return lines.map((spans) => spans.map(textOf).join("")).join(" ");
}

/** @param {Line} spans */
export function line(spans) {
  const tags = { bold: "strong", struck: "s", code: "code" };
  return spans.map((span) =>
    typeof span !== "string" && span.type === "Styled" ? h(tags[span.style], {}, span.text) : textOf(span),
  );
}

/** @param {Item[]} [items] */
export function body(items = []) {
  return items.map((item) => {
    if (Array.isArray(item)) return h("p", {}, line(item));
    return item.type === "Note" ? h("p.note", {}, line(item.line)) : h("pre", {}, item.rows.join("\n"));
  });
}

/** @param {Button} offered */
export function button({ label, action, tone, url }) {
  if (url) return h("a.button", { href: url, target: "_blank", rel: "noreferrer" }, label);
  const off = pending.some((move) => move.action === action);
  return control(label, () => press(action), { key: label, off, [`.${tone ?? "plain"}`]: true });
}

/** @param {Button[]} [row] */
export const buttons = (row = []) => row.length > 0 && h("div.buttons", {}, row.map(button));

/** All but its title. @param {Shown} shown */
export function screen({ body: items = [], buttons: rows = [], picker, picture }) {
  // Much small print, such as a line for each option, would push the buttons off a phone.
  const smallPrint = items.findLastIndex((item) => Array.isArray(item) || item.type !== "Note") + 1;
  const cut = items.length - smallPrint > 4 ? smallPrint : items.length;
  return [
    picture && drawPicture(picture),
    h("div.stack.text", {}, body(items.slice(0, cut))),
    picker && drawPicker(picker),
    rows.map(buttons),
    body(items.slice(cut)),
  ];
}

/** @param {Form} asked */
export function form({ label, action, value, body: items }) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    press(action, String(new FormData(event.target).get("text")));
  }
  const box = h("textarea", { name: "text", rows: 2, "data-focus": true, autocapitalize: "none" }, value);
  return h(
    "form.stack",
    { key: action, onsubmit },
    body(items),
    h("label.stack", {}, label, box),
    h("button.button.primary", {}, "Send"),
  );
}

/** @param {Picker} picker */
function drawPicker({ prompt, action, options, most }) {
  if (most === 1) {
    const choices = options.map(([value, label]) => control(label, () => press(action, value)));
    return h("div.buttons", { role: "group", "aria-label": prompt }, choices);
  }
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    press(action, new FormData(event.target).getAll("picked").join(" "));
  }
  const boxes = options.map(([value, label]) =>
    h("label.button", {}, h("input", { type: "checkbox", name: "picked", value }), label),
  );
  const group = h("div.buttons", { role: "group", "aria-label": prompt }, boxes);
  return h("form.stack", { key: action, onsubmit }, group, h("button.button.primary", {}, "Choose"));
}

/** @param {Picture} picture */
function drawPicture(picture) {
  const described = { role: "img", "aria-label": picture.alt };
  if (picture.type === "Podium") {
    const steps = picture.places.map(([rank, name, result], i) =>
      h(
        "div.step",
        { "--i": i, "--rank": rank, [`.rank${rank}`]: true },
        h("strong", {}, name),
        h("span.note", {}, result),
        h("b", {}, rank),
      ),
    );
    return h("div.podium", described, steps);
  }
  if (picture.type === "Sheet") {
    const [head = [], ...rows] = picture.rows;
    const headings = h(
      "tr",
      {},
      head.map((cell, i) => (cell || i === 0 ? h("th", { scope: "col" }, cell || "Player") : h("td"))),
    );
    const cells = rows.map(([name, ...rest]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, name),
        rest.map((cell) => h("td", {}, cell)),
      ),
    );
    const table = h("table", {}, h("thead", {}, headings), h("tbody", {}, cells));
    return h("div.sheet", { role: "group", "aria-label": picture.alt, tabindex: 0 }, table);
  }
  const rows = [...picture.rows, ...picture.columns].map(([label, cards]) =>
    h(
      "div",
      {},
      label && h("p.note", {}, label),
      h(
        "div.cards.laid",
        {},
        cards.map((each) => card(each)),
      ),
    ),
  );
  return h("div.stack", described, rows);
}
