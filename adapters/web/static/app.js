// What every part of the page can do: make a move, say something, open the dialog, and be drawn again.

import { find, h } from "./dom.js";
import { pending, send } from "./socket.js";

export const app = {
  /** @type {View | undefined} */
  view: undefined,
  /** What the dialog holds. @type {{ title: string, draw(): Content } | undefined} */
  dialog: undefined,
  redraw() {},
};
let toastTimer = 0;

/** Sends text as a DM would, for the step on show. @param {string} text */
export function type(text) {
  const answer = send({ text, table: app.view?.table, step: app.view?.step });
  app.redraw();
  return answer;
}

/** @param {string} action @param {string} [text] */
export function press(action, text) {
  if (pending.some((move) => move.action === action)) return;
  send({ action, text });
  app.redraw();
}

/** The typed moves of this table that the bot has yet to answer. */
export const unanswered = () =>
  pending.filter((move) => !move.action && move.table === app.view?.table).map((move) => move.text ?? "");

/** @param {typeof app.dialog} dialog Left out, it closes. */
export function show(dialog = undefined) {
  app.dialog = dialog;
  app.redraw();
}

/** For a screen reader only. @param {string} text */
export function speak(text) {
  const region = find("#spoken");
  (document.querySelector("dialog[open]") ?? document.body).append(region); // A dialog silences all else.
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  setTimeout(() => line.remove(), 5000);
}

/** Shows a line for a moment. With no text, hides the last one. @param {string} text */
export function toast(text) {
  const element = find("#toast");
  element.textContent = text;
  element.togglePopover(false); // So that it comes back on top of any dialog.
  clearTimeout(toastTimer);
  if (!text) return;
  element.classList.toggle("high", Boolean(find("input:focus, dialog[open]"))); // Clear of a keyboard.
  element.togglePopover(true);
  speak(text);
  toastTimer = setTimeout(() => element.togglePopover(false), 1800 + 45 * text.length);
}

/**
 * A button that does something. While it waits, or is `off`, it still takes focus.
 * @param {string} label @param {() => unknown} act @param {Record<string, unknown> & { off?: boolean }} [props]
 */
export function control(label, act, { off, ...props } = {}) {
  return h(
    "button.button",
    { type: "button", onclick: off ? undefined : act, "aria-disabled": off || undefined, ...props },
    label,
  );
}

/** A button for what cannot be undone, which asks first. @param {string} label @param {() => unknown} act */
export function confirmed(label, act) {
  const answers = () =>
    h(
      "div.buttons",
      {},
      control(`Yes, ${label.toLowerCase()}`, act, { ".danger": true }),
      control("Play on", () => show()),
    );
  return control(label, () => show({ title: `${label}?`, draw: answers }), { ".danger": true });
}

/** For `onmousedown`: the text box keeps its focus, and so a phone its keyboard. @param {Event} event */
export const keepFocus = (event) => event.preventDefault();

/**
 * The box in which words are typed.
 * @param {{ label: string, value: string, submit: string, oninput(text: string): void, onsubmit(): void, focus?: boolean }} box
 * @param {Content} [more] Another button.
 */
export function wordBox({ label, value, submit, oninput, onsubmit, focus }, more) {
  /** @param {Event} event */
  function submitted(event) {
    event.preventDefault();
    onsubmit();
  }
  return h(
    "form.word-box",
    { key: "word box", onsubmit: submitted },
    h("input", {
      value,
      // Chrome misplaces the caret in a box whose capitals are longer than its text, as with ß.
      ".capitals": value.toUpperCase().length === value.length,
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
      autocorrect: "off",
      autocapitalize: "none",
      spellcheck: "false",
      enterkeyhint: "send",
      maxlength: 2000,
      "data-focus": focus || matchMedia("(pointer: fine)").matches,
      oninput(/** @type {{ target: HTMLInputElement }} */ event) {
        oninput(event.target.value);
        app.redraw();
      },
    }),
    more,
    h("button.button.primary", { key: "submit", onmousedown: keepFocus }, submit),
  );
}
