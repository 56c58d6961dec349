// The types that the modules share. updates.py is the other end of Word and Update.

type Author = "machine" | "source" | "user";

interface Word {
  id: string;
  language: string;
  meaning: string;
  form: string;
  /** Space-separated, with + at each boundary. */
  segments: string;
  set: string | null;
  /** Space-separated, with an item for each morpheme. */
  morphemeSets: string | null;
  roles: string | null;
  by: Author;
  confirmed: boolean;
  /** The machine's, in percent. */
  confidence: number | null;
  /** Who put its morphemes in their sets, but for those at the places that the user has placed. */
  morphemesBy: Author;
  morphemesPlaced: string;
  morphemesConfirmed: string;
  loan: boolean;
  donor: string | null;
  donorForm: string | null;
  certainty: number;
  note: string | null;
  /** The label that the source gives the word's set. */
  coded: string | null;
}

/** A word's id. A report refers to words by row, which is shorter. */
type WordRef = string | number;

interface SetDetails {
  protoForm?: string | null;
  note?: string | null;
}

/** What changed since some version, or everything if it is `whole`. */
interface Update {
  version: string;
  whole: boolean;
  words: Record<string, { values: unknown[]; codes?: number[] }>;
  removed: string[];
  languages: string[];
  aliases: Record<string, string[]>;
  meanings: string[];
  details: Record<string, SetDetails | null>;
  morphemeDetails: Record<string, SetDetails | null>;
  /** Whether the machine has yet to find the set of a word that was added or changed. */
  placing: boolean;
  /** After an edit, the answer of the view `sets` for the meaning on show. */
  rows?: Record<string, string>;
  classes: Record<string, string | null>;
  undo: string | null;
  redo: string | null;
}

type Query = Record<string, string | string[] | undefined>;
type Child = Node | string | number | null | undefined | false | Child[];

/** A line above a set. `cells` stand over the alignment's columns, one for each. */
interface SetLine {
  label: string;
  text?: string;
  cells?: string[];
  /** What is in doubt about a cell, under its column. */
  doubts?: Record<number, string>;
  note?: Child;
}

/** What a module in views/ exports as its default. */
interface View {
  name: string;
  /** Its name in the menu. A view without one only fills slots. */
  title?: string;
  order: number;
  /** Whether it needs the server, and so is left out of a report. */
  liveOnly?: boolean;
  reportOnly?: boolean;
  render?(route: URLSearchParams): Promise<Child>;
  /** Called once the result of `render` is on the page. */
  shown?(route: URLSearchParams): void;
  /** Its part of the printed report. */
  print?(): Promise<Child>;
  commands?: Command[];
  aboveSet?(set: string, meaning: string): Promise<SetLine | null>;
  besideWord?(word: Word): Promise<Child>;
  onBranch?(languages: string[]): Promise<Child>;
}

/** Something that a key and a button both do. */
interface Command {
  /** As `KeyboardEvent.key` names them, after any "Ctrl+", or "Shift+" for a named key. */
  keys: string[];
  /** It ends in … if the command opens a dialog. */
  label: string;
  group: string;
  /** Whether it changes the analysis. */
  edits?: boolean;
  enabled?(): boolean;
  run(): unknown;
}

interface Column<Row> {
  title: string;
  /** What the column is sorted by, and shows unless it has a `cell`. */
  value(row: Row): string | number | null;
  cell?(row: Row): Child;
  number?: boolean;
  /** Whether it takes a line of its own on a narrow screen. */
  wide?: boolean;
}

/** A word in its set, or one of its morphemes in the morpheme's set. */
interface Member {
  key: string;
  word: Word;
  morpheme: number | null;
  set: string | null;
  by: Author;
  confirmed: boolean;
  confidence: number | null;
}

/** A set of the meaning on show. The group whose `set` is null holds what is in none. */
interface Group {
  set: string | null;
  members: Member[];
  /** Each member's segments and gaps. */
  rows: string[][];
  /** How many members are drawn. The rest are of other meanings, and are folded away. */
  shown: number;
}

interface Irregular {
  column: number;
  expected: string;
  language: string;
  sound: string;
  count: number;
}

/** They go by the members' keys. */
interface Marks {
  irregular: Record<string, { row: string; cells: Irregular[] }>;
  /** The set where the other opinion puts a word, or null for apart. */
  differs: Record<string, string | null>;
  other: Author;
}

interface Candidate {
  set: string;
  score: number;
  nearest: WordRef;
  rows: [string, string];
  /** For each column, how many other cognates of the two languages have its two sounds. */
  support: (number | null)[];
}

interface Doubt {
  word: WordRef;
  morpheme: number | null;
  /** In percent. */
  doubt: number;
  /** The set that it may belong in instead. */
  rival: string | null;
  /** Whether that is where the other opinion has it. */
  differs: boolean;
}

interface Queue {
  doubts: Doubt[];
  /** How many doubts make a round. */
  round: number;
  more: boolean;
  other: Author;
}

/** Words or morphemes that would go to a set, or to a new one, after a `leader` that the user has moved. */
interface Proposal {
  members: [word: string, morpheme: number | null][];
  set: string | null;
  leader: string | null;
}

interface TreeData {
  languages: string[];
  parents: number[];
  lengths: number[];
  support: (number | null)[];
  /** Whether the root only holds groups between which no kinship is shown. */
  forest?: boolean;
}
