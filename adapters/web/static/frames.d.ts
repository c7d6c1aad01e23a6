// The frames of bot/pages/frames.py, and each game's view from its page.py. Defaults are left out of a frame.

type Span =
  | string
  | { type: "Styled"; text: string; style: "bold" | "struck" | "code" }
  | { type: "Mention"; text: string }
  | { type: "Time"; at: number };
type Line = Span[];
type Item = Line | { type: "Note"; line: Line } | { type: "Grid"; rows: string[] };
type Card = [face: string, colour: string, corner: string];
type PictureRow = [label: string, cards: Card[]];
type Picture =
  | { type: "Cards"; alt: string; rows: PictureRow[]; columns: PictureRow[] }
  | { type: "Sheet"; alt: string; rows: string[][] }
  | { type: "Podium"; alt: string; places: [rank: number, name: string, result: string][] };

interface Button {
  label: string;
  action: string;
  tone?: "primary" | "danger";
  url?: string;
}

interface Picker {
  prompt: string;
  action: string;
  options: [value: string, label: string][];
  most: number;
}

/** A `Screen`. The browser has a type of that name. */
interface Shown {
  title?: string;
  body?: Item[];
  buttons?: Button[][];
  picker?: Picker;
  picture?: Picture;
}

interface Form {
  title: string;
  label: string;
  action: string;
  value: string;
  body: Item[];
}

interface Move {
  key: string;
  text?: string;
  action?: string;
  table?: string;
  step?: number;
}

interface Answer {
  key: string;
  screen?: Shown;
  form?: Form;
  refused?: boolean;
}

interface Offered {
  title: string;
  pitch: string;
  buttons: Button[];
}

interface View {
  stage: "games" | "ready" | "lobby" | "dealing" | "playing" | "over";
  table?: string;
  version?: number;
  step?: number;
  title?: string;
  alone?: boolean;
  clock?: { ends: number; seconds: number };
  players?: { name: string; detail?: string; you?: boolean; host?: boolean }[];
  game?: WowPage | WokerPage | WrummyPage;
  screen?: Shown;
  status?: Line;
  buttons?: Button[];
  menu?: Button[];
}

interface Frame {
  now: number;
  session?: string;
  name?: string;
  games?: Offered[];
  view?: View;
  answer?: Answer;
  told?: Shown;
  ended?: string;
}

interface WowPage {
  kind: "wow";
  heading: string;
  cards: Card[];
  rule: Line;
  may_write?: boolean;
  entries?: [text: string, points: number, remark: string][];
  seats?: { name: string; total: string; words?: number; gained?: number; you?: boolean; done?: boolean }[];
  readings?: [seat: number, word: string, points: number, crossed: number[]][];
  notes?: Item[];
  appeals?: Button[];
  onward?: Button[];
  ballots?: Shown[];
}

interface Hand {
  name: string;
  score: number;
  cards: Card[];
  sums: Line;
  you?: boolean;
}

interface WokerPage {
  kind: "woker";
  heading: string;
  cards?: Card[];
  community?: Card[];
  prompt?: string;
  may_exchange?: number;
  may_write?: boolean;
  alphabet?: string;
  typed_as?: Record<string, string>;
  bonuses?: Record<number, number>;
  play?: Hand;
  entries?: [text: string, reason: string][];
  bets?: Button[];
  may_raise?: { label: string; least: number; most: number };
  pot?: number;
  seats?: {
    name: string;
    standing: number;
    did?: string;
    up?: Card[];
    you?: boolean;
    awaited?: boolean;
    out?: boolean;
  }[];
  showdown?: Hand[];
  notes?: Item[];
}

type Pile = [id: string, name: string, hidden: number, cards: Card[]];

interface WrummyPage {
  kind: "wrummy";
  heading: string;
  said: string;
  cheer?: string;
  figures?: string;
  left?: number;
  cleared?: number;
  stock?: number;
  piles?: Pile[];
  building?: { target: string; cards: Card[]; next: string[]; finish: string | null };
  menu?: Button[];
  won?: boolean;
  hint?: string;
  hinted?: string[];
  offers?: [label: string, line: string][];
  can_undo?: boolean;
}

/** What dom.js draws. */
interface Drawn {
  tag: string;
  props: Record<string, unknown>;
  children: (Drawn | string)[];
}
type Content = Drawn | string | number | false | null | undefined | Content[];

/** A game's module. */
interface Drawer<Game> {
  /** Told of each view before it is drawn. `before` is the last one of the same step. */
  update(game: Game, before: Game | undefined): void;
  /** `footer` is the table's own status and buttons. */
  draw(game: Game, footer: Content): Content;
  /** Shown above the result of a game that was played alone. */
  finale?(game: Game): Content;
  menu?(game: Game): Content;
}
