// The frame round every game: the header and its clock, the list of games, the lobby, the end, and the dialog.

import { app, confirmed, control, press, show, speak, toast } from "./app.js";
import { find, h, render } from "./dom.js";
import { button, buttons, card, counted, form, line, plain, screen } from "./screen.js";
import { now, start } from "./socket.js";
import * as woker from "./woker.js";
import * as wow from "./wow.js";
import * as wrummy from "./wrummy.js";

const HURRY_SECONDS = 10;
const drawers = { wow, woker, wrummy };
/** @type {Record<string, Card[]>} */
const emblems = {
  WOW: [
    ["W", "blue", ""],
    ["W", "red", ""],
  ],
  WOKER: [
    ["O", "plain", ""],
    ["K", "plain", ""],
  ],
  Wrummy: [
    ["", "back", ""],
    ["R", "green", ""],
  ],
};
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));

let [name, ended, isCutOff, ticker] = ["", "", false, 0];
/** @type {Offered[]} */
let games = [];
/** Such as an invitation, which waits until the player is free. @type {Shown | undefined} */
let news;

/** @param {NonNullable<View["game"]>} game */
const drawerOf = (game) => /** @type {Drawer<typeof game>} */ (drawers[game.kind]);

/** Between games, the page shows a screen as chat would. @param {View} [view] */
const isAtRest = (view) => view?.stage === "over" || view?.stage === "ready";

/** @param {Frame} frame @param {Move} [move] The one that it answers. */
function hear(frame, move) {
  [name, games, ended, isCutOff] = [frame.name ?? name, frame.games ?? games, frame.ended ?? "", false];
  const isNewStep = Boolean(frame.view && takeView(frame.view));
  if (ended) [app.view, app.dialog] = [undefined, undefined];
  const [earlier, wasWaiting] = [app.dialog, find(".waiting")];
  const said = frame.answer && takeAnswer(frame.answer, move);
  const isLong = frame.told && (frame.told.title || frame.told.buttons?.length);
  if (isLong) news = frame.told;
  draw();
  const isDealt = wasWaiting && !find(".waiting"); // A solitaire's cards come without a new step.
  if (isNewStep || isDealt || (app.dialog && app.dialog !== earlier)) focus();
  if (isNewStep) toast("");
  const status = plain([app.view?.status ?? []]);
  for (const text of [!isLong && plain(frame.told?.body), said]) if (text && text !== status) toast(text);
}

/** True if play has moved on. @param {View} view */
function takeView(view) {
  const before = app.view;
  const isSame = before?.table === view.table && before?.stage === view.stage;
  const isSameStep = isSame && (before?.step === view.step || !(view.clock || before?.clock));
  app.view = view;
  const isRetold = isSameStep && isAtRest(view) && plain(view.screen?.body) !== plain(before?.screen?.body);
  if (!isSameStep || isRetold) app.dialog = undefined;
  if (view.game && view.stage === "playing")
    drawerOf(view.game).update(view.game, isSameStep ? before?.game : undefined);
  if (view.screen?.title && view.screen.title !== before?.screen?.title) speak(view.screen.title);
  if (isAtRest(view) && (isRetold || !isSameStep)) speak(plain(view.screen?.body));
  const [status, was] = [view, before].map((each) => plain([each?.status ?? []]));
  if (status && status !== was) speak(status);
  return !isSameStep;
}

/** Opens a long answer in the dialog, and returns a short one. @param {Answer} answer @param {Move} [move] */
function takeAnswer({ screen: shown, form: asked, refused }, move) {
  const isPress = !move || Boolean(move.action);
  if (asked) {
    app.dialog = { title: asked.title, draw: () => form(asked) };
    return "";
  }
  const onShow = new Set(app.view?.buttons?.map((each) => each.label));
  const hasButtons = shown?.buttons?.flat().some((each) => !onShow.has(each.label));
  if (shown && isPress && (shown.title || shown.picker || hasButtons || (shown.body?.length ?? 0) > 1)) {
    app.dialog = { title: shown.title ?? "", draw: () => screen(shown) };
    return "";
  }
  if (isPress && !refused) app.dialog = undefined;
  return plain(shown?.body);
}

function draw() {
  const { view } = app;
  const heading = (view?.stage === "playing" ? view.game?.heading : undefined) ?? view?.title ?? "wordparlor";
  const title = view?.title && !heading.includes(view.title) ? `${view.title} · ${heading}` : heading;
  if (document.title !== title) document.title = title;
  const focused = document.activeElement;
  drawHeader(heading);
  render(find("main"), [
    isCutOff && h("p.banner", { key: "banner", role: "alert" }, "Reconnecting… Your moves are kept."),
    ended
      ? drawEnded()
      : view
        ? h("div.stack", { key: `${view.table} ${view.stage}` }, drawView(view))
        : drawWaiting("Opening your table…"),
  ]);
  drawDialog();
  if (focused && !focused.isConnected && focused.matches("input, button")) focus({ stay: true });
}

/** Draws itself again each second, for the clock. @param {string} heading */
function drawHeader(heading) {
  const { clock, stage } = app.view ?? {};
  const [first, second] = heading.split(/ · (.*)/);
  const exact = clock ? Math.max(0, clock.ends - now()) : 0;
  const left = Math.ceil(exact - 0.01);
  const hurry = left <= HURRY_SECONDS && Number(clock?.seconds) >= 3 * HURRY_SECONDS;
  const face = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  render(find("header"), [
    stage === "playing" || stage === "dealing" || (stage === "lobby" && games.length > 0)
      ? h("button.icon.menu", { "aria-label": "Menu", onclick: showMenu })
      : null,
    h("h1", { tabindex: -1 }, second ? [h("small", {}, first), " ", h("span", {}, second)] : first),
    clock && h("span.clock", { role: "timer", ".hurry": hurry }, face),
    clock &&
      h("span.sand", {
        key: clock.ends,
        ".hurry": hurry,
        "--left": Math.min(1, left / clock.seconds),
      }),
  ]);
  clearTimeout(ticker);
  if (left > 0) {
    ticker = setTimeout(
      () => {
        if (left === HURRY_SECONDS + 1 && Number(clock?.seconds) >= 3 * HURRY_SECONDS)
          speak(`${counted(HURRY_SECONDS, "second")} left.`);
        drawHeader(heading);
      },
      (exact - left + 1) * 1000,
    );
  }
}

/** @param {View} view @returns {Content} */
function drawView(view) {
  const { stage, game, status } = view;
  if (stage === "games")
    return [h("p.greeting", {}, "Hello, ", h("strong", {}, name), ". What shall we play?"), drawGames()];
  if (stage === "dealing") return drawWaiting("Dealing…");
  const statusLine = status && h("p.status", {}, line(status));
  const title = view.screen?.title !== view.title && view.screen?.title?.replace(`${view.title} · `, "");
  const shown = view.screen && [title && h("h2", {}, title), screen(view.screen)];
  if (isAtRest(view)) {
    const more = games.length > 0 && h("div.buttons", {}, control("More games", showGames, { ".quiet": true }));
    return h("section.stack.result", { ".alone": view.alone }, game && drawerOf(game).finale?.(game), shown, more);
  }
  const footer = h("div.stack.footer", { key: "footer" }, statusLine, buttons(view.buttons));
  if (stage === "lobby")
    return h("section.stack.lobby", {}, drawEmblem(view.title), shown, drawPlayers(view.players), footer);
  const panel = shown && h("section.stack.panel", { key: "screen" }, shown);
  return [panel, game ? drawerOf(game).draw(game, footer) : footer];
}

/** @param {View["players"]} players */
function drawPlayers(players = []) {
  const rows = players.map(({ name, detail, you, host }) => {
    const marks = [you && "you", host && "host", detail].filter(Boolean).join(" · ");
    const initial = card([[...name][0]?.toUpperCase() ?? "", you ? "green" : "plain", ""], { "aria-hidden": true });
    return h("li.seat", { key: name, ".you": you }, initial, h("strong", {}, name), h("span.note", {}, marks));
  });
  return rows.length > 0 && h("ul.seats", { "aria-label": "Players" }, rows);
}

/** @param {string} [title] */
function drawEmblem(title = "") {
  return h(
    "div.emblem",
    { "aria-hidden": true },
    emblems[title]?.map((each) => card(each)),
  );
}

function drawGames() {
  return games.map(({ title, pitch, buttons: [first, ...others] }) => {
    const row = first && buttons([{ ...first, tone: "primary" }, ...others]);
    return h(
      "section.game.panel",
      {},
      drawEmblem(title),
      h("div", {}, h("h2", {}, title), h("p.note", {}, pitch)),
      row,
    );
  });
}

/** @param {string} text */
function drawWaiting(text) {
  const backs = [0, 1].map((i) => card(["", "back", ""], { "--i": i }));
  return h("div.stack.waiting", { key: "waiting" }, h("div.cards", {}, backs), h("p.note", {}, text));
}

function drawEnded() {
  const chat = h(
    "p",
    {},
    "For a new link, press ",
    h("strong", {}, "Play in browser"),
    " in chat, or type ",
    h("code", {}, "/parlor web"),
    ".",
  );
  const local = h(
    "p.note",
    {},
    "With ",
    h("code", {}, "wordparlor play --web"),
    ", use the link that it has just printed.",
  );
  const cards = h("div.cards", { "aria-hidden": true }, card(["?", "wild", ""]));
  return h("section.stack.result.ended", { key: "ended" }, cards, h("h2", {}, ended), chat, local);
}

function showGames() {
  show({ title: "Games", draw: drawGames });
}

function showMenu() {
  const drawMenu = () => {
    const { game, menu = [] } = app.view ?? {};
    const entries = menu.map((each) =>
      each.tone === "danger" ? confirmed(each.label, () => press(each.action)) : button(each),
    );
    const more = games.length > 0 && control("More games", showGames);
    return h("div.stack", {}, entries, game && drawerOf(game).menu?.(game), more);
  };
  show({ title: `Playing as ${name}`, draw: drawMenu });
}

function drawDialog() {
  if (news && !app.dialog && (app.view?.stage === "games" || isAtRest(app.view))) {
    const shown = news;
    [app.dialog, news] = [{ title: shown.title ?? "", draw: () => screen(shown) }, undefined];
  }
  if (!app.dialog) {
    document.body.append(find("#spoken"));
    if (dialog.open) dialog.close();
    return;
  }
  const { title } = app.dialog;
  const close = h("button.icon.close", { "aria-label": "Close", onclick: () => show() });
  const top = h("div.top", {}, title && h("h2", {}, title), close);
  dialog.ariaLabel = title || "Message";
  if (!dialog.firstElementChild) dialog.append(document.createElement("div"));
  const earlier = find("dialog .stack");
  render(find("dialog > div"), h("div.stack", { key: title, tabindex: -1 }, top, app.dialog.draw()));
  if (!dialog.open) dialog.showModal();
  if (find("dialog .stack") !== earlier) dialog.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) focus();
}

/** Puts the focus where the next thing is to be done. With `stay`, the page does not scroll. */
function focus({ stay = dialog.open } = {}) {
  const [within, otherwise] = dialog.open ? ["dialog", "dialog .stack"] : ["main", "h1"];
  (find(`${within} [data-focus]`) ?? find(otherwise)).focus({ preventScroll: stay });
  if (!stay) scrollTo(0, 0);
}

dialog.onclose = () => dialog.open || !app.dialog || show();
dialog.onclick = (event) => event.target === dialog && show();
app.redraw = draw;

function lost() {
  isCutOff = true;
  draw();
}

if (!start({ frame: hear, lost })) ended = "This page needs your personal link.";
draw();
