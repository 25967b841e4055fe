// The types that the page's JSDoc names. docs/page-protocol.md describes what the server sends.

// Drawing.

type Props = Record<string, any>;
type View = { tag: string; key: string; props: Props; children: View[] };
type Child = View | string | number | boolean | null | undefined | Child[];

// Sections.

type Gauge = {
  style: "dots" | "boxes" | "number" | "signed" | "track";
  value: number;
  length: number;
  key?: string;
  label?: string;
  marks?: number[];
  note?: string;
  short?: string;
  change?: number;
};
type Condition = { title: string; about: string; modifies: string };
type Character = Record<"id" | "name" | "handle" | "player" | "hurt", string> &
  Record<"retired" | "mine" | "open", boolean> & { gauges: Gauge[]; conditions: Condition[]; states: string[] };
type Row = Record<"key" | "label" | "name" | "text" | "details" | "does" | "trait", string> &
  Record<"page" | "roll" | "edit" | "more" | "less" | "remove" | "use", string> &
  Record<"needs_target" | "is_on" | "is_item", boolean> & {
    gauge: Gauge | null;
    specialties: [string, string][];
    markings: { type: string; more: string; less: string }[];
  };
type Block = { title: string; rows: Row[]; add: string };
type Sheet = { who: string; headline: string; bands: Block[][] };
type Action = Record<"key" | "name" | "summary" | "cost" | "blocked" | "target" | "group", string> &
  Record<"needs_more" | "targets", boolean>;
type Combatant = Record<"current" | "done" | "holding" | "out" | "is_scored", boolean> & {
  who: string;
  score: number;
  budget: { action: string; left: number; total: number }[];
  labels: string[];
};
type Fight = { current: string; round: number; pass_number: number; rows: Combatant[]; facts: Record<string, string> };
type PromptAnswer = Record<"choice" | "line" | "blocked" | "pool" | "chances", string> & {
  is_default: boolean;
  win: number | null;
  contests: [string, number][];
};
type Task = Record<"id" | "goal" | "progress" | "rival_goal" | "rival_progress", number> &
  Record<"name" | "who" | "summary" | "line", string>;
type Note = Record<"text" | "author" | "subject" | "standing", string> & { id: number; shared: boolean; mine: boolean };
type Run = Record<"text" | "style" | "page", string>;
type Handout = Record<"name" | "title" | "shown", string> & {
  blocks: { kind: string; runs: Run[]; level: number; marker: string; quoted: boolean }[];
};
type GroupRow = Record<"label" | "text" | "rate" | "remove", string> & { dots: number; most: number };
type Group = {
  title: string;
  parts: { title: string; rows: GroupRow[]; add: string; asks: string; offers: string[] }[];
};

interface Sections {
  seat: { name: string; role: string; characters: string[] };
  seats: { name: string; part: string; here: boolean }[];
  table: { title: string; session: number; scene: string; clock: string; is_paused: boolean; conditions: Condition[] };
  rules: { difficulty_word: string; may_enter_dice: boolean };
  commands: { name: string; summary: string; group: string; needs_more: boolean }[];
  cast: string[];
  fight: Fight | false;
  turn: { acting: string; declaring: string; mark: string };
  prompts: { id: number; who: string; text: string; facts: string[]; answers: PromptAnswer[] }[];
  requests: { text: string; results: Record<string, string> }[];
  tasks: Task[];
  notes: Note[];
  handouts: Handout[];
  group: Group | false;
}

/** The sections that each character has. */
interface Parts {
  character: Character;
  sheet: Sheet;
  actions: Action[];
  targets: string[];
}

// The log.

type Die = { face: number; mark: string; special: boolean; shown: string };
/** A roll, a speech or a sentence. Each has only its own fields. */
type Line = Record<"type" | "tone" | "text" | "speaker" | "said" | "to", string> &
  Record<"who" | "name" | "label" | "score" | "verdict" | "explanation", string> & {
    dice: Die[];
    remarks: string[];
    entered: boolean;
  };
type Entry = Record<"struck" | "amended" | "secret", boolean> &
  Record<"seat" | "kind" | "note", string> & { id: number; time: number; lines: Line[]; marks: string[] };
type LogPage = { entries: Entry[]; before: number };
type Stream = "log" | "talk";

/** Each `type` has only its own fields. */
type Message = Record<"token" | "series" | "reason" | "text", string> & {
  type: "welcome" | "update" | "answer" | "progress" | "beat" | "bye";
  id: number;
  beat_seconds: number;
  retry: boolean;
  sections?: Record<string, unknown>;
  log?: LogPage;
  entries?: Entry[];
  gone?: number[];
};

// Requests.

interface Draft {
  line?: string;
  command?: string;
  values?: Record<string, any>;
  character?: string;
  difficulty?: number;
  modifier?: number;
  options?: Record<string, number | true | undefined>;
  offers?: string[];
  dice?: number[];
  secret?: boolean;
  note?: string;
}
type Preview = Record<"line" | "read_as" | "text" | "problem" | "chances", string> & {
  completions: { start: number; text: string }[];
  pool: { difficulty_terms: { value: number }[] } | null;
  win: number | null;
};
type Choice = { value: string; label: string };
type Parameter = Record<"name" | "label" | "kind", string> & {
  required: boolean;
  many: boolean;
  choices: Choice[];
  low: number;
  default: number | string | null;
};
type Toggle = Record<"name" | "label" | "about" | "blocked", string> & {
  on: boolean;
  win: number | null;
  low: number;
  high: number;
};
interface Controls {
  preview: Preview;
  parameters: Parameter[];
  options: Toggle[];
  offers: Toggle[];
  difficulties: [string, number][];
  has_difficulty: boolean;
  sides: number;
  dice: boolean[];
  contests: [string, number][];
}
interface Chart {
  count_word: string;
  rows: { low: number; at_least: number }[];
  outcomes: { name: string; tone: string; chance: number }[];
}
type Amendment = Record<"command" | "summary" | "parameter", string> & { pickable: boolean[]; most: number };
type LastRoll = { entry: number; dice: Die[]; amendments: Amendment[] };
type Ledger = { earned: number; spent: number; lines: { session: number; amount: number; reason: string }[] };
/** The next dot of a `rating`, or something new of a `kind`. */
interface Price {
  label: string;
  cost: number;
  line: string;
  rating?: number;
  kind?: string;
  about?: string;
  needs_name?: boolean;
}
type Facts = [heading: string, paragraph: string][];
type Ask = Record<"prompt" | "before" | "after" | "if_empty", string>;
type StepOffer = Record<"name" | "line" | "note", string> & { ask: Ask | null };
type StepRow = Record<"label" | "line" | "text" | "remove", string> & {
  gauge: Gauge | null;
  low: number;
  offers: StepOffer[];
  ask: Ask | null;
  is_due: boolean;
  facts: Facts;
};
type Step = Record<"title" | "about" | "spent" | "todo" | "usual", string> & { rows: StepRow[]; fits: boolean };
type Download = { name: string; media_type: string; text: string };

interface Answers {
  play: { entry: number | null; replies: string[] };
  preview: { preview: Preview };
  controls: Controls;
  chart: { chart: Chart | null };
  amendments: { roll: LastRoll | null };
  experience: { ledger: Ledger; prices: Price[]; new: Price[] };
  creation: { steps: Step[] };
  facts: { facts: Facts };
  sheet: { sheet: Sheet };
  log: LogPage;
  export: Download;
  recap: Download;
  ping: object;
}
type Answer<T extends keyof Answers> = ({ ok: true } & Answers[T]) | { ok: false; text: string; suggestion?: string };

// The page's own state.

interface Tray {
  kind: "tray";
  title: string;
  draft: Draft;
  about?: string;
  /** Its traits are tapped on the sheet. */
  isPool?: boolean;
  /** Every parameter and option is in sight. */
  isFull?: boolean;
  /** A parameter to show though it is optional, and one that is settled already. */
  shows?: string;
  hides?: string;
  /** Real dice, while they are being entered. */
  faces?: number[];
  /** What it is to be saved as. */
  name?: string;
  /** The last that were not refused. */
  controls?: Controls;
  after?: () => void;
}
/** The line is `start` and then the `text` that is typed. */
type Typing = { kind: "line"; title: string; start: string; text: string; offers: string[]; about: string };
type Choosing = { kind: "choice"; row: StepRow; offer?: StepOffer; text: string };

interface State {
  link: "joining" | "online" | "offline" | "ended";
  farewell: string;
  sections: Record<string, any>;
  /** Grows whenever a section changes. */
  version: number;
  entries: Map<number, Entry>;
  before: Record<Stream, number>;
  page: string;
  /** The page in a wide window's second column. */
  side: string;
  /** The name of the character on screen. */
  who: string;
  theme: string;
  /** The drafts that are on their way, as JSON. */
  playing: string[];
  /** The places of the dice that are tapped. */
  picked: number[];
  said: string;
  to: string;
  panel?: Tray | Typing | Choosing | { kind: "row"; key: string };
  result?: { entry: number | null; replies: string[] };
  notice?: string;
  /** The line that a refused one may have meant. */
  suggestion?: string;
  /** What a screen reader is told. */
  spoken?: string;
  target?: string;
  handout?: string;
  /** Whose sheet is being read. */
  viewed?: string;
  /** Whose recap to save. */
  session?: string;
  isEditing?: boolean;
  isSaving?: boolean;
}
