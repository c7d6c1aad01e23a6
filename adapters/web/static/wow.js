// WOW: the cards, the box for words, and the reveal, which is played out one word at a time.

import { app, speak, type, unanswered, wordBox } from "./app.js";
import { find, h, isStill, shake } from "./dom.js";
import { body, buttons, card, counted, line, plain, screen } from "./screen.js";

const REVEAL_MS = 5000; // For the whole of it, at most.
let [draft, readSoFar, timer] = ["", 0, 0];
/** @type {NonNullable<WowPage["entries"]>} The verdicts on what was sent last. */
let latest = [];

/** @param {(typeof latest)[0]} entry */
const verdict = ([text, points, remark]) =>
  points ? `${text} +${points}${remark && ` (${remark})`}` : `${text}: ${remark}`;

/** @param {WowPage} game @param {WowPage | undefined} before */
export function update(game, before) {
  if (!before) {
    [draft, latest] = ["", []];
    clearTimeout(timer);
    if (game.readings) startReveal(game);
    else speak(`${game.heading}. ${plain([game.rule])}`);
    return;
  }
  const known = new Set(before.entries?.map(([text]) => text));
  const added = game.entries?.filter(([text]) => !known.has(text)) ?? [];
  if (added.length) {
    latest = added;
    speak(added.map(verdict).join(". "));
    if (!added.some(([, points]) => points)) shake(find(".word-box"));
  }
  const [ballots, earlier] = [game, before].map((each) => plain(each.ballots?.flatMap((ballot) => ballot.body ?? [])));
  if (ballots && ballots !== earlier) speak(ballots);
}

/** @param {WowPage} game */
function startReveal({ readings = [], seats = [] }) {
  const readNext = () => {
    readSoFar = readSoFar < readings.length ? readSoFar + 1 : Infinity;
    if (readSoFar !== Infinity) timer = setTimeout(readNext, Math.min(550, REVEAL_MS / readings.length));
    app.redraw();
  };
  readSoFar = isStill() ? Infinity : 0;
  if (!isStill()) timer = setTimeout(readNext, 350);
  speak(`Time is up. ${seats.map((seat) => `${seat.name} scored ${seat.gained ?? 0}`).join(", ")}.`);
}

async function submit() {
  const [text, before, step] = [draft.trim(), latest, app.view?.step];
  if (!text) return;
  draft = "";
  const { refused } = await type(text);
  if (refused && step === app.view?.step) draft ||= text;
  else if (!refused && latest === before) {
    latest = [[text, 0, "nothing new for your list"]];
    speak("Nothing new for your list.");
  }
  app.redraw();
}

/** @param {WowPage} game @param {Content} footer */
export function draw(game, footer) {
  const faces = game.cards.map((each, i) => card(each, { "--i": i }));
  const label = game.cards.map(([face, colour]) => `${colour} card ${face}`).join(", ");
  const cards = h("div.cards.dealt", { key: game.heading, role: "img", "aria-label": label }, faces);
  const flip = h("div.flip", { key: "flip", ".small": game.readings }, cards, h("p", {}, line(game.rule)));
  return [flip, game.readings ? drawReveal(game, footer) : drawWriting(game, footer)];
}

/** @param {WowPage} game @param {Content} footer */
function drawWriting({ may_write, entries = [], seats = [], notes, appeals }, footer) {
  const good = entries.filter(([, points]) => points);
  const worth = good.reduce((sum, [, points]) => sum + points, 0);
  const chips = [
    ...entries.map(([text, points, remark], i) =>
      h(
        "li.chip",
        { key: i, ".good": points, ".bad": !points, ".appealed": remark === "appealed", title: remark || undefined },
        text,
        points > 1 && h("b", {}, points),
        !points && h("span.unseen", {}, `: ${remark}`),
      ),
    ),
    ...unanswered().map((text, i) => h("li.chip.sent", { key: entries.length + i }, text)),
  ];
  const shown = latest.findLast(([, points]) => !points) ?? latest.at(-1);
  const box = wordBox({
    label: "Type a word",
    value: draft,
    submit: "Enter",
    focus: true,
    onsubmit: submit,
    oninput: (text) => (draft = text),
  });
  const tally = good.length > 0 && `${counted(good.length, "word")}, up to ${counted(worth, "point")}`;
  const others = seats.map(({ name, total, words, you, done }) =>
    h(
      "li.seat",
      { key: name, ".you": you },
      h("strong", {}, name),
      h("span.note", {}, words !== undefined && counted(words, "word"), done && " · done"),
      h("b.total", {}, total),
    ),
  );
  return [
    may_write && box,
    may_write &&
      h(
        "p.verdict",
        { key: "verdict" },
        shown && h("span", { key: shown, ".good": shown[1], ".bad": !shown[1] }, verdict(shown)),
      ),
    chips.length > 0 && h("ul.chips", { key: "list", "aria-label": "Your words" }, chips.reverse()),
    tally && h("p.note", { key: "tally" }, tally),
    body(notes),
    h("div.minor", { key: "appeals" }, buttons(appeals)),
    footer,
    others.length > 0 && h("ul.seats", { key: "seats", "aria-label": "Players and their totals" }, others),
  ];
}

/** @param {WowPage} game @param {Content} footer */
function drawReveal({ readings = [], seats = [], notes, appeals, onward, ballots = [] }, footer) {
  const isOver = readSoFar === Infinity;
  const rows = seats.map(({ name, total, gained = 0, you }, seat) => {
    let points = 0;
    const chips = readings.map(([reader, word, worth, crossed], i) => {
      const props = { key: word, ".unread": i >= readSoFar };
      if (crossed.includes(seat)) {
        return h(
          "li.chip.crossed",
          props,
          h("s", {}, word),
          h("span.unseen", {}, `, crossed out by ${seats[reader]?.name}`),
        );
      }
      if (reader === seat && i < readSoFar) points += worth;
      return reader === seat && h("li.chip.good", props, word, worth > 1 && h("b", {}, worth));
    });
    const score = [
      h("b.gained", { key: points }, `+${isOver ? gained : points}`),
      h("span.total", { ".unread": !isOver }, h("span.unseen", {}, "total "), total),
    ];
    return h(
      "li.reader",
      { key: name, ".you": you, ".reading": readings[readSoFar - 1]?.[0] === seat },
      h("div.seat", {}, h("strong", {}, name), score),
      chips.some(Boolean) && h("ul.chips", {}, chips),
    );
  });
  return [
    ballots.map((ballot) => h("section.stack.panel", { key: "ballot" }, h("h2", {}, ballot.title), screen(ballot))),
    h("ol.readers", { key: "readers", "aria-label": "The reveal" }, rows),
    h("div.minor", { key: "appeals" }, buttons(appeals)),
    buttons(onward),
    footer,
    h("div.stack.lesson", { key: "lesson", ".unread": !isOver }, body(notes)),
  ];
}
