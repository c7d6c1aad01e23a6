// Wrummy: the board, played by tapping a word's cards in order, by dragging, or by typing.
// Every gesture becomes a line of the notation that chat uses, such as "!lay 3".

import { app, confirmed, control, speak, type, unanswered, wordBox } from "./app.js";
import { find, h, shake, slide } from "./dom.js";
import { button, card, cardRow, counted, named } from "./screen.js";
import { touchable } from "./touch.js";

/** @type {Card} */
const BACK = ["", "back", ""];
/** What has been picked up by a tap, to be put down by the next. @type {{ id: string, stack: boolean } | undefined} */
let held;
let draft = "";

/** @param {WrummyPage} game @param {WrummyPage | undefined} before */
export function update(game, before) {
  if (!before) [held, draft] = [undefined, ""];
  const [now, was] = [game, before].map((each) => {
    const { building, piles, said = "", cheer = "" } = each ?? {};
    if (!building) return `${said} ${cheer} Waste: ${piles?.[0]?.[3].map(named).join() || "empty"}.`;
    const next = piles
      ?.filter(([id]) => building.next.includes(id))
      .map(([, name, , cards]) => `${named(cards.at(-1) ?? BACK)} from ${name}`);
    return `${building.cards.map(([face]) => face).join(" ")}. ${building.finish ? "You can play it. " : ""}Next: ${next?.join(", ") || "none"}.`;
  });
  if (now && now !== was) speak(now);
}

/**
 * The board with the unanswered taps already drawn, so that a tap need not wait for the bot.
 * @param {WrummyPage} game
 */
function foreseen({ piles = [], building }) {
  const board = new Map(piles.map(([id, name, hidden, cards]) => [id, { id, name, hidden, cards: [...cards] }]));
  let build = building && { ...building, cards: [...building.cards], isSure: true };
  for (const line of unanswered()) {
    const [verb, id = ""] = line.split(" ");
    const cards = board.get(id)?.cards ?? [];
    if (verb === "!build") build = { target: id, cards: [...cards], next: [], finish: null, isSure: false };
    if (verb !== "!lay" || !build || (build.isSure && !build.next.includes(id))) continue;
    const laid = cards.splice(-1);
    const target = board.get(build.target);
    if (target) target.cards = isFoundation(target.id) && laid.length ? laid : [...target.cards, ...laid];
    build = { ...build, cards: [...build.cards, ...laid], next: [], finish: null, isSure: false };
  }
  return { board, build };
}

/** @typedef {ReturnType<typeof foreseen>} Table */
/** @param {string} id */
const isFoundation = (id) => id.startsWith("f");
/** @param {string} id */
const topOf = (id) => [...document.querySelectorAll(`[data-pile="${id}"] .card`)].at(-1) ?? null;

/** @param {string} line @param {string} [id] The pile to shake if it is refused. */
async function play(line, id) {
  held = undefined;
  const { refused } = await type(line);
  if (refused) shake(id ? topOf(id) : find(".word-box"));
  return !refused;
}

/** @param {string} id @param {string} target */
function lay(id, target) {
  const [leaving, from] = [topOf(id), topOf(id)?.getBoundingClientRect()];
  play(`!lay ${id}`, id);
  if (!leaving?.isConnected) slide(topOf(target), from);
}

/** Puts a card, or with `stack` a column's face-up cards, on a pile. @param {Table} table @param {NonNullable<typeof held>} from @param {string} target */
async function put({ board, build }, { id, stack }, target) {
  if (id === target) held = undefined;
  else if (stack) play(`stack ${id} to ${target}`, id);
  else if (build?.target === target) lay(id, target);
  else if (!board.get(target)?.cards.length) play(`${id} to ${target}`, id);
  else if (await play(`!build ${target}`, target)) lay(id, target);
  app.redraw();
}

/** @param {Table} table @param {string} id @param {boolean} stack */
function tap(table, id, stack) {
  const { build } = table;
  if (held && id !== "w") put(table, held, id);
  else if (build?.target === id) play(build.finish ? "!finish" : "!back", id);
  else if (build && !isFoundation(id)) lay(id, build.target);
  else if (id === "w" || stack) {
    held = held ? undefined : { id, stack };
    if (held) speak("Picked up. Choose where it goes.");
    app.redraw();
  } else play(`!build ${id}`, id);
}

/** @param {WrummyPage} game */
export function menu({ menu = [] }) {
  return [menu.map(button), confirmed("Resign", () => type("!resign"))];
}

/** @param {WrummyPage} game */
export function finale({ won }) {
  const colours = ["blue", "green", "orange"];
  const cards = [..."WON"].map((letter, i) => /** @type {Card} */ ([letter, colours[i], ""]));
  return won && cardRow(cards, "Won", { ".finale": true });
}

/** @param {WrummyPage} game @param {Content} footer */
export function draw(game, footer) {
  const { said, cheer, figures, left = 0, cleared = 0, stock = 0, offers = [], can_undo, hint } = game;
  if (!game.piles)
    return [
      h("div.stack.waiting", {}, h("div.cards", {}, card(BACK), card(BACK, { "--i": 1 })), h("p.note", {}, said)),
      footer,
    ];
  const table = foreseen(game);
  const [waste, ...others] = [...table.board.values()].map((pile) => drawPile(game, table, pile));
  const canDraw = stock > 0 || Boolean(table.board.get("w")?.cards.length);
  const drawing = {
    "aria-label": stock ? `Draw. ${stock} in the stock` : "Turn the waste over",
    ...touchable(() => play("!draw")),
  };
  const stockPile = h(
    "div.pile",
    {},
    h("span.label", { "aria-hidden": true }, "Stock"),
    h(
      "button.end",
      drawing,
      card(stock ? [String(stock), "back", ""] : [canDraw ? "↻" : "", "gap", ""], { ".stock": true, ".choice": false }),
    ),
  );
  const advice = held ? "Now tap where it goes." : table.build && adviceOn(table.build);
  return [
    table.build
      ? drawBuild(table.build)
      : wordBox({
          label: "Tap or type a word",
          value: draft,
          submit: "Play",
          oninput: (text) => (draft = text),
          onsubmit: submit,
        }),
    h(
      "div.board",
      { key: "board", role: "group", "aria-label": "The board", ".building": table.build, onkeydown: moveFocus },
      others.slice(0, 4),
      h("div"),
      waste,
      stockPile,
      others.slice(4),
    ),
    h("p.said", { key: "said" }, advice || [said, " ", cheer && h("strong", {}, cheer)]),
    offers.length > 0 &&
      !table.build &&
      h(
        "div.buttons",
        { key: "offers" },
        offers.map(([label, line]) => control(label, () => play(line))),
      ),
    h(
      "div.buttons.tools",
      { key: "tools" },
      control("Undo", () => play("!undo"), { off: !can_undo && !table.build }),
      control(hint ? "Play the hint" : "Hint", () => play(hint ?? "!hint"), { ".primary": hint }),
      control("Draw until it plays", () => play("!next"), { off: !canDraw }),
    ),
    h(
      "div.progress",
      { key: "progress" },
      h("span", { "--done": cleared / (cleared + left) }),
      h("p.note", {}, h("strong", {}, `${left} to go`), ` · ${figures}`),
    ),
    footer,
  ];
}

/** @param {NonNullable<Table["build"]>} build */
function adviceOn({ finish, next, isSure }) {
  if (isSure && !next.length)
    return finish ? `Play ${finish}, or take it back.` : "No card continues a word. Take it back.";
  return finish ? `Play ${finish}, or make it longer.` : "Tap the word's next card.";
}

async function submit() {
  const text = draft.trim();
  draft = "";
  if (text && !(await play(text))) draft ||= text;
  app.redraw();
}

/** @param {NonNullable<Table["build"]>} build */
function drawBuild({ cards, finish, isSure }) {
  return h(
    "div.word-box",
    { key: "build" },
    cardRow(cards, `Your word so far: ${cards.map(([face]) => face).join(" ")}`, { ".tray": true }),
    h("button.icon.close", { "aria-label": "Take back", onclick: () => play("!back") }),
    control("Play", () => play("!finish"), { off: isSure && !finish, ".primary": true }),
  );
}

/** @param {WrummyPage} game @param {Table} table @param {{ id: string, name: string, hidden: number, cards: Card[] }} pile */
function drawPile({ hinted = [] }, table, { id, name, hidden, cards }) {
  const { build } = table;
  const top = cards.at(-1);
  const isColumn = id !== "w" && !isFoundation(id);
  const isNext = build?.next.includes(id);
  /** @param {boolean} stack */
  function handlers(stack) {
    const drop = (/** @type {HTMLElement} */ onto) => put(table, { id, stack }, onto.dataset.pile ?? "");
    const dragging = top && !isFoundation(id) ? { onto: "[data-pile]", drop } : undefined;
    const isPressed = held?.id === id ? held.stack === stack : build?.target === id;
    return { "aria-pressed": isPressed, ...touchable(() => tap(table, id, stack), dragging) };
  }
  const beneath = hidden ? `, on ${counted(hidden, "hidden card")}` : "";
  const label = `${name}: ${cards.map(named).join(", ") || "empty"}${beneath}${isNext ? ". Can be laid next" : ""}`;
  const backs = Array.from({ length: isColumn ? hidden - Number(!top) : 0 }, () => h("span.under"));
  const deeper = cards.slice(0, -1).map((each) => card(each, { ".covered": true }));
  const turn = hinted.flatMap((each, i) => (each === id ? [i || "on"] : [])).join(" ");
  const end = card(top ?? (hidden ? BACK : ["", "gap", ""]), { key: `${hidden} ${cards.length} ${top}` });
  return h(
    "div.pile",
    {
      key: id,
      "data-pile": id,
      ".column": isColumn,
      ".next": isNext,
      ".target": build?.target === id,
      ".held": held?.id === id,
      ".whole": held?.stack,
    },
    h("span.label", { "aria-hidden": true }, id === "w" ? "Waste" : id.toUpperCase()),
    backs,
    deeper.length > 0 &&
      h("button.deeper", { key: "stack", "aria-label": `Pick up all of ${name}`, ...handlers(true) }, deeper),
    h(
      "button.end",
      { key: "end", "aria-label": label, "data-turn": (!build && turn) || undefined, ...handlers(false) },
      end,
    ),
  );
}

/** Arrow keys go from pile to pile, and Escape puts down or takes back. @param {KeyboardEvent} event */
function moveFocus(event) {
  const ends = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".board .end")]);
  const at = ends.findIndex((end) => end.parentElement?.contains(document.activeElement));
  const way = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: at < 11 ? -6 : -7, ArrowDown: at < 4 ? 6 : 7 }[event.key];
  if (way) {
    event.preventDefault();
    ends[at + way]?.focus();
  } else if (event.key === "Escape" && held) held = undefined;
  else if (event.key === "Escape" && find(".tray")) play("!back");
  app.redraw();
}
