// The shapes that the page's JSDoc names. Only the type check reads this file.

/** Options as typed, by name. */
type Options = Record<string, string>;
type Choice = [value: string, label: string];
type Content = Node | string | false | null | undefined | Content[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: any) => unknown)>;

/** All that the user has typed or chosen. */
interface Draft {
  /** When this wager was opened, which tells it from any other. */
  opened: number;
  /** The catalogue's id for `text`, if it came from there. */
  id: string;
  /** The file text or, if there are rows, the text that they were read from. */
  text: string;
  /** Null while the wager is shown as file text. */
  rows: Rows | null;
  /** Whether the rows have changed since they were read. */
  edited: boolean;
  game: string;
  /** Those of the file's keys that decide which words and fields the page offers. */
  keys: Record<string, unknown>;
  /** By the key of a name, a rule, a description or a source, what it was written for. */
  writtenFor: Record<string, Subject[]>;
  table: Options;
  /** Each study's options, as in "session.bets". */
  asked: Options;
  view: string;
}

/** Other drafts of one wager, as JSON, the nearest last. */
type Steps = { undo: string[]; redo: string[] };

/** Fingerprints of the conditions and the pays that some words are about. */
type Subject = { conditions: string[]; pays: string[] };
/** A name, a rule, a description or a source, as the server finds it in the file. */
type Wording = Subject & { key: string; field: string; line: number | null; text: string };

/** One table of the wager file. Each of its keys holds text. */
interface Stanza {
  [key: string]: any;
  name: string;
  strays?: { name: string; value: string }[];
}
interface Row extends Stanza {
  when: string;
  pays?: string;
  /** Its pays in the pay tables after the first, each blank if it is the same. */
  others?: string[];
  /** It has no condition on purpose. */
  takesRest?: boolean;
}
interface Part extends Stanza {
  stake: string;
  rows: Row[];
}
/** One entry of a table in a step or a multiplier, such as a hand and its number of cards. */
type Pair = { name: string; value: string };
interface Rows extends Stanza {
  steps: Stanza[];
  /** None or one. */
  multipliers: Stanza[];
  rows: Row[];
  parts: Part[];
  defines: Row[];
  jackpots: Stanza[];
  paytables: Stanza[];
  /** The headers of the file's tables that have no fields here. */
  unshown: string[];
}

interface Field {
  name: string;
  label: string;
  kind:
    | "text"
    | "menu"
    | "switch"
    | "ticks"
    | "several"
    | "amounts"
    | "condition"
    | "expression"
    | "words"
    | "file";
  help?: string;
  /** Folded away until it is wanted. */
  rare?: boolean;
  default?: string;
  placeholder?: string;
  choices?: Choice[];
  /** The key of the game, or else of the study's result, that lists the choices. */
  choicesFrom?: string;
  /** The fields, or the keys of the wager's file, that rule it out. */
  unless?: string[];
  /** The games that have it, if not all. */
  games?: string[];
  /** By choice, the games that have it, if not all. */
  choiceGames?: Record<string, string[]>;
  /** A tab's field that shows the table's value, and what the tab assumes if that is blank. */
  atTable?: boolean;
  whenBlank?: string;
  /** A file that may stand in for the menu's choice, under an option of its own. */
  file?: { name: string; types: string; isPrivate?: boolean };
  /** About the bet, and so no part of a question about the table. */
  ofBet?: boolean;
  /** Belongs to one wager, and is cleared when another opens. */
  own?: boolean;
  /** The study has no answer while this is blank. */
  required?: boolean;
  /** Only for a wager whose file has this key. */
  withKey?: string;
}

type Listed = { id: string; name: string; text?: string };

interface Game {
  label: string;
  table: Field[];
  /** The keys at the top of its wagers' files. */
  terms: Field[];
  /** The file text of a new wager. */
  blank: string;
  /** The same for a wager that is dealt in steps, if the game has those. */
  blankInSteps: string;
  /** If its wagers can be dealt in steps, the key that those take the place of. */
  stepsReplace: string;
  /** What is dealt or thrown once. */
  round: string;
  can: Record<"board" | "deal" | "working" | "summary", boolean>;
  /** What its Deal tab and that tab's buttons are called. */
  deal: { tab: string; any_piece: string; winner: string } | null;
  /** Each name of the language, with its meaning. */
  words: Options;
  menus: Menu[];
  /** The catalogue's. */
  wagers: Listed[];
  strategies: Listed[];
  /** Placeholders in this game's words, by option. */
  examples: Options;
}

interface Section {
  job: string;
  title?: string;
  /** The button that asks. With none, the answer follows the screen. */
  action?: string;
  /** Ask once without the button, when the view first opens. */
  eager?: boolean;
  /** If the view shows one section at a time, the name to choose it by. */
  mode?: string;
  /** The fields that it reads. */
  uses: string[];
}

interface Study {
  view: string;
  group: string;
  label: string;
  lead: string;
  /** Starts the name of each of its options in the draft. */
  name: string;
  games: string[];
  fields: Field[];
  sections: Section[];
  /** It is not offered for a wager whose file has this key. */
  notWithKey?: string;
  /** Asks about the table alone. */
  withoutWager?: boolean;
  /** Reads the table's chip and its other terms all the same. */
  withTerms?: boolean;
}

interface Panel {
  view: string;
  group: string;
  label(): string;
  isOffered(): boolean;
  node: Content;
  /** Called at every change while the panel is open. */
  update(): void;
}

interface Menu {
  group: string;
  label: string;
  verbs: { label: string; choices: [label: string, code: string][] }[];
}
interface Language {
  games: Record<string, Game>;
  studies: Study[];
  /** The fields for the keys that every game's file may have. */
  keys: Record<"words" | "terms" | "outcome" | "jackpot", Field[]>;
  /** What a report's cover says. */
  report: Field[];
  /** The wager to open when the address names none. */
  first: string;
  /** The groups of tabs, in order. */
  groups: string[];
  file_bytes: number;
  /** The limit on a file that the draft does not hold. */
  log_bytes: number;
}

interface Fault {
  message: string;
  /** The message without its advice on the file's text. */
  inRows?: string;
  /** A key of the file, as in "outcome/0/when", or an option, as in "--decks". */
  field?: string;
  /** Characters of the field's value, as Python counts them. */
  span?: [number, number] | null;
  line?: number | null;
  /** The server is not there. */
  gone?: boolean;
}

type Job = { job: string } & Record<string, unknown>;
type Progress = { stage: string; share: number | null };
/** Holds neither a result nor an error if the job was cancelled. */
interface Reply {
  result?: any;
  pieces?: BlobPart[];
  error?: Fault;
}

type Grid = { header: string[]; rows: string[][]; total: string[]; words: number[]; marked: number[] };
type Bar = { label: string; start: number; size: number; text: string; tone: string };
type Tick = { at: number; text: string };
type Curve = { label: string; tone: string; points: [number, number][] };
type Column = { left: number; right: number; base: number; top: number; tone: string; note: string };
type Block = { kind: string };
type Square = { title: string; tone: string; text: string; notes: string[] };
interface Board {
  rows: Square[][];
  first: number;
  down: string;
  across: string;
  caption: string;
  legend: Options;
}
