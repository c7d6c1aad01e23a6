// WOKER: the rack, the exchange, betting, and the showdown.

import { app, control, keepFocus, show, speak, toast, type, unanswered, wordBox } from "./app.js";
import { find, h, shake, slide } from "./dom.js";
import { body, button, card, cardRow, counted, line, named, plain } from "./screen.js";
import { touchable } from "./touch.js";

/** @typedef {{ id: number, card: Card, shared: boolean }} Tile */
/** The cards as the player has arranged them. @type {Tile[]} */
let rack = [];
/** The tiles that are marked to be exchanged, or the one to be moved. @type {Set<Tile>} */
let marked = new Set();
/** The tile that was tapped for each letter of the draft. @type {Tile[]} */
let tapped = [];
let [draft, heading, latest, isArranging, amount, nextId] = ["", "", "", false, 0, 0];

/** @param {WokerPage} game @param {WokerPage | undefined} before */
export function update(game, before) {
  const place = `${app.view?.table} ${game.heading}`;
  const old = place === heading ? rack : [];
  const fresh = [...(game.cards ?? []), ...(game.community ?? [])].map((each, i) => ({
    id: nextId++,
    card: each,
    shared: i >= (game.cards?.length ?? 0),
  }));
  const kept = old.filter((tile) => {
    const at = fresh.findIndex((each) => each.card[0] === tile.card[0] && each.shared === tile.shared);
    return at >= 0 && fresh.splice(at, 1);
  });
  [rack, heading] = [[...kept, ...fresh], place];
  const dealt =
    fresh.length > 0 && !game.showdown
      ? `${old.length ? "New" : "Your"} cards: ${fresh.map((tile) => tile.card[0]).join(", ")}.`
      : "";
  if (!before) [draft, tapped, latest, isArranging, amount] = ["", [], "", false, game.may_raise?.least ?? 0];
  if (!before || before.may_exchange !== game.may_exchange) marked = new Set();
  const showdown = !before && game.showdown?.map((hand) => `${hand.name} scored ${hand.score}.`).join(" ");
  const news = [
    dealt,
    game.prompt !== before?.prompt && game.prompt,
    !before && game.may_write && "Make words.",
    showdown,
  ];
  if (news.some(Boolean)) speak(news.filter(Boolean).join(" "));
  if (before?.play && game.play) judge(game, before);
}

/** Says what the last word did. @param {WokerPage} game @param {WokerPage} before */
function judge({ entries = [], play }, before) {
  const known = new Set(before.entries?.map(String));
  const left = entries.findLast((entry) => !known.has(String(entry)));
  if (play && play.score !== before.play?.score) {
    latest = "";
    speak(`${counted(play.score, "point")}: ${plain([play.sums])}`);
  } else if (left) {
    latest = left.join(": ");
    speak(latest);
    shake(find(".word-box"));
  }
}

/**
 * The draft as cards: Ó is an O, ß is two S, and OE is an Ö if that card is on the rack and O and E are not.
 * @param {WokerPage} game
 */
function lettersOfDraft({ alphabet = "", typed_as = {} }) {
  const holds = (/** @type {string} */ letter) => rack.some((tile) => tile.card[0] === letter.toUpperCase());
  let text = draft.normalize().toLowerCase().replaceAll("œ", "oe").replaceAll("æ", "ae");
  for (const [letter, pair] of Object.entries(typed_as))
    if (holds(letter) && ![...pair].every(holds)) text = text.replaceAll(pair, letter);
  const plainly = (/** @type {string} */ letter) => letter.normalize("NFD").replace(/\p{M}/gu, "");
  return [...text.replace(/\S/gu, (letter) => (alphabet.includes(letter) ? letter : plainly(letter))).toUpperCase()];
}

/** The tile for each of those letters. This only shows them: the bot places the cards. @param {WokerPage} game */
function spelled(game) {
  const free = new Set(rack);
  return lettersOfDraft(game).map((letter, i) => {
    const tiles = [...free];
    const fitting = tiles.filter((tile) => tile.card[0] === letter || (tile === tapped[i] && tile.card[0] === "?"));
    const tile =
      fitting.find((each) => each === tapped[i]) ??
      fitting[0] ??
      tiles.find((each) => each.card[0] === "?" && /\p{L}/u.test(letter));
    if (tile) free.delete(tile);
    return tile;
  });
}

/** @param {WokerPage} game @param {Tile} tile @param {string} letter */
function append(game, tile, letter) {
  tapped[lettersOfDraft(game).length] = tile;
  draft += letter.toLowerCase();
  show();
}

/** @param {WokerPage} game @param {number} at From the end, if it is negative. */
function remove(game, at) {
  const letters = lettersOfDraft(game);
  tapped.length = letters.length;
  [draft, tapped] = [letters.toSpliced(at, 1).join("").toLowerCase(), tapped.toSpliced(at, 1)];
  app.redraw();
}

/** @param {WokerPage} game @param {Tile} tile */
function tap(game, tile) {
  const { may_write, may_exchange = 0, alphabet = "" } = game;
  const [held] = marked;
  if (may_write && !isArranging) {
    const at = spelled(game).indexOf(tile);
    const letters = () =>
      h(
        "div.alphabet",
        {},
        [...alphabet.toUpperCase()]
          .sort(new Intl.Collator().compare)
          .map((letter) => control(letter, () => append(game, tile, letter))),
      );
    if (at >= 0) remove(game, at);
    else if (tile.card[0] === "?") show({ title: "The joker stands for", draw: letters });
    else append(game, tile, tile.card[0]);
    return;
  }
  if (held && held !== tile && !may_exchange) move(held, tile);
  else if (marked.has(tile)) marked.delete(tile);
  else if (marked.size < (may_exchange || 1)) marked.add(tile);
  else toast(`You can exchange up to ${may_exchange} cards.`);
  app.redraw();
}

/** Moves a tile to where another is. @param {Tile} tile @param {Tile | undefined} onto */
function move(tile, onto) {
  if (onto) arrange(rack.filter((each) => each !== tile).toSpliced(rack.indexOf(onto), 0, tile));
}

/** @param {Tile[]} order */
function arrange(order) {
  const places = [...document.querySelectorAll(".tile")].map(
    (element) => /** @type {const} */ ([element, element.getBoundingClientRect()]),
  );
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  rack = order;
  if (!(app.view?.game?.kind === "woker" && app.view.game.may_exchange)) marked.clear();
  app.redraw();
  focused.focus();
  for (const [element, from] of places) slide(element, from);
}

function shuffle() {
  const ranked = rack.map((tile) => ({ tile, rank: Math.random() }));
  arrange(ranked.sort((a, b) => a.rank - b.rank).map(({ tile }) => tile));
}

function submit() {
  const text = draft.trim();
  [draft, tapped, latest] = ["", [], ""];
  if (text) type(text);
}

/** @param {WokerPage} game @param {Content} footer */
export function draw(game, footer) {
  const { showdown, play, prompt, notes, pot } = game;
  if (showdown) {
    const hands = showdown.map((hand, i) =>
      h("li.reader", { ".you": hand.you, "--row": i }, drawHand(hand, hand.name)),
    );
    return [
      hands.length > 0 && h("ol.readers.showdown", { key: "showdown", "aria-label": "The showdown" }, hands),
      body(notes),
      footer,
      drawSeats(game),
    ];
  }
  const isBlank = play?.cards.every(([, colour]) => colour === "red");
  return [
    game.may_write && drawBox(game),
    prompt && h("p.prompt", { key: "prompt" }, prompt, pot !== undefined && h("span.pot", { key: pot }, `Pot ${pot}`)),
    drawRack(game),
    drawMoves(game),
    play &&
      h(
        "div.reader.you",
        { key: "play" },
        isBlank ? drawScore("No words yet", play.score) : drawHand(play, "Your best play so far"),
      ),
    footer,
    body(notes),
    drawSeats(game),
  ];
}

/** @param {WokerPage} game */
function drawBox(game) {
  const tiles = spelled(game);
  const points = tiles.reduce((sum, tile) => sum + Number(tile?.card[2]), game.bonuses?.[tiles.length] ?? 0);
  const erase = h("button.icon.erase", {
    type: "button",
    "aria-label": "Delete the last letter",
    onclick: () => remove(game, -1),
  });
  /** @param {string} text */
  function oninput(text) {
    draft = text;
  }
  return wordBox(
    { label: "Tap or type", value: draft, submit: points ? `Play +${points}` : "Play", oninput, onsubmit: submit },
    erase,
  );
}

/** @param {WokerPage} game */
function drawRack(game) {
  const used = new Set(game.may_write ? spelled(game) : []);
  const tiles = rack.map((tile, i) => {
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way && event.shiftKey) move(tile, rack[i + way]);
      else if (way) find(`[data-place="${i + way}"]`)?.focus();
    }
    const props = {
      key: tile.id,
      "data-place": i,
      "aria-label": `${named(tile.card)}${tile.shared ? ", shared" : ""}`,
      "aria-pressed": used.has(tile) || marked.has(tile),
      ".used": used.has(tile),
      ".marked": marked.has(tile),
      ".shared": tile.shared,
      onkeydown,
      onmousedown: keepFocus,
      ...touchable(() => tap(game, tile), {
        onto: ".tile",
        drop: (onto) => move(tile, rack[Number(onto.dataset.place)]),
      }),
    };
    return h("button.tile", props, card(tile.card, { "--i": i }));
  });
  const mix = h("button.icon.shuffle", { key: "shuffle", "aria-label": "Shuffle", onclick: shuffle });
  const shared =
    game.community?.length && h("p.note.legend", { key: "shared" }, "Gold cards are shared. Use one of yours too.");
  return (
    tiles.length > 0 && [
      h("div.rack.dealt", { key: "rack", role: "group", "aria-label": "Your cards" }, tiles, mix),
      shared || null,
    ]
  );
}

/** @param {WokerPage} game */
function drawMoves({ may_exchange, may_write, bets = [], may_raise }) {
  const off = unanswered().length > 0;
  if (may_exchange) {
    const letters = [...marked].map((tile) => tile.card[0]).join(" ");
    const act = () => type(letters ? `exchange ${letters}` : "keep");
    return h(
      "div.buttons",
      { key: "moves" },
      control(letters ? `Exchange ${counted(marked.size, "card")}` : "Keep all", act, { off, ".primary": true }),
    );
  }
  if (may_write) {
    const toggle = () => {
      isArranging = !isArranging;
      marked.clear();
      app.redraw();
    };
    const hint = isArranging ? "Tap a card, then its new place." : unanswered().join(" ");
    const said = hint ? h("span.note", {}, hint) : latest && h("span.bad", { key: latest }, latest);
    return h(
      "div.arrange",
      { key: "moves" },
      h("p.verdict", {}, said),
      control("Rearrange", toggle, { "aria-pressed": isArranging, ".quiet": true }),
    );
  }
  const raising = may_raise && [
    may_raise.most > may_raise.least &&
      h("input", {
        type: "range",
        "aria-label": "Your whole bet",
        min: may_raise.least,
        max: may_raise.most,
        value: String(amount),
        oninput: (/** @type {{ target: HTMLInputElement }} */ event) => {
          amount = event.target.valueAsNumber;
          app.redraw();
        },
      }),
    control(`${may_raise.label} ${amount}`, () => type(`${may_raise.label} ${amount}`), { off }),
  ];
  return (
    bets.length > 0 && [
      h("div.buttons", { key: "moves" }, bets.map(button)),
      raising && h("div.raise", { key: "raise" }, raising),
    ]
  );
}

/** @param {string} name @param {number} score */
function drawScore(name, score) {
  return h("div.seat", {}, h("strong", {}, name), h("b.gained", { key: score, ".bad": score < 0 }, score));
}

/** @param {Hand} hand @param {string} name */
function drawHand({ score, cards, sums }, name) {
  return [
    drawScore(name, score),
    cardRow(cards, "The cards, laid out as words", { ".laid": true, ".dealt": true }),
    h("p.note", {}, line(sums)),
  ];
}

/** @param {WokerPage} game */
function drawSeats({ seats = [] }) {
  const rows = seats.map(({ name, standing, did, up = [], you, awaited, out }) =>
    h(
      "li.seat",
      { key: name, ".you": you, ".awaited": awaited, ".out": out },
      h("strong", {}, name),
      up.length > 0 && cardRow(up, `Face up: ${up.map(([face]) => face).join(", ")}`),
      h("span.note", {}, awaited ? !you && "thinking…" : did),
      h("b.total", {}, standing),
    ),
  );
  return rows.length > 0 && h("ul.seats", { key: "seats", "aria-label": "Players and their totals" }, rows);
}
