// What the engine sends, and what the views share. The browser never loads this file.

/** A row and a column, from 1 at the top left. */
export type Square = [number, number];

/** Each square's mark, by row: letters, or on a board too large for those, numbers from 1. */
export type Regions = string[] | number[][];

/** With none of these, the board is plain. Regions combine with neither of the others. */
export interface Rules {
  torus?: boolean;
  superqueens?: boolean;
  regions?: Regions;
}

export interface Board extends Rules {
  n: number;
  queens: Square[];
  blocked: Square[];
  diagonals?: { sum: number[]; difference: number[] };
}

/** What every view shows. */
export interface Position {
  board: Board;
  /** Those of its queens and blocked squares that are not the player's own moves. */
  clues: Square[];
  /** Where a local search starts: a queen in each column, or none. */
  start: Square[];
  /** Regions that are being painted in, of any size, and that are not the board's until they are whole. */
  painting?: Regions;
}

/** What a click on the board does. */
export interface Tool {
  name: string;
  label: string;
  /** A sentence that says what to do. */
  how: string;
}

export interface Algorithm {
  name: string;
  summary: string;
  pseudocode: string[];
  complete: boolean;
  random: boolean;
  counters: (keyof Counters)[];
  options: { name: string; help: string }[];
  start: "none" | "columns" | "permutation";
  panels: string[];
}

export interface Figure {
  name: string;
  extension: string;
  tree: boolean;
  limits: { size: number; steps?: number; placements?: number };
}

export interface About {
  figures: Figure[];
  algorithms: Algorithm[];
  formats: string[];
  difficulties: string[];
  limits: { size: number; step: number; body: number; race_size: number; race_sizes: number };
}

/** The fields of an address. One that is undefined or empty is left out. */
export type Fields = Record<string, string | number | undefined>;

export interface View {
  /** Throws if the address has a fault, and then changes nothing. */
  open(address: URLSearchParams): void;
  /** The board has changed, as these words say. A view with no board has none. */
  refresh?(news: string): void;
  close(): void;
  fields(): Fields;
  /** By key, as in "Shift+S". */
  shortcuts: Record<string, () => void>;
  /** Keys, and what they do, for people. */
  keys: [string[], string][];
}

export interface Work {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

export interface RunRequest {
  algorithm: string;
  options: Record<string, string>;
  board: Board;
  start?: Board;
  seed: number;
  all: boolean;
  calls: boolean;
}

export interface Child {
  child: number;
  rows: number[];
  attacked_queens?: number;
  fitness?: number;
  attacking_pairs?: number;
  parents?: [number, number];
  cut?: number;
  mutation?: Square | null;
  parent?: number;
  from?: Square;
  square?: Square;
}

export type Attempt =
  | { placed: number }
  | { clash: [Square, Square] | null }
  | { attacking_pairs: number; declined?: [Square, Square] }
  | Child;

export type Step = { step: number; line: number; text: string } & (
  | { event: "start" | "restart" | "duplicate" | "local-optimum" | "solution" | "call" | "return" | "end" }
  | { event: "skip" | "wipe-out"; row: number }
  | { event: "place"; square: Square; tested?: true; fixed?: true }
  | { event: "remove" | "accept" | "stay"; square: Square }
  | { event: "move" | "weigh" | "draw"; from: Square; square: Square }
  | { event: "reject"; square: Square; by?: Square; reason: string }
  | { event: "choose"; row?: number; column?: number; squares: Square[] }
  | { event: "prune" | "restore"; squares: Square[]; row?: number; against?: number }
  | { event: "order"; squares: Square[]; strikes: number[] }
  | { event: "parents"; child: number; parents: [number, number] }
  | ({ event: "crossover" } & Child)
  | ({ event: "mutate"; from: Square; square: Square } & Child)
  | { event: "best"; best: number; rows: number[] }
  | { event: "select"; square: Square; attacks: number[] }
  | { event: "no-swap"; square: Square; with: Square }
  | { event: "cool"; temperature: number }
  | { event: "generation"; number: number; best: number; attacking_pairs: number }
  | ({ event: "attempt" } & Attempt)
);

export interface Counters {
  tests: number;
  placements: number;
  backtracks: number;
  attempts: number;
  local_optima: number;
  steps: number;
  solutions: number;
}

export interface Branch {
  square: Square | null;
  depth: number;
  nodes: number;
  solutions: number;
}

export interface Reading {
  step: number;
  value: number;
  restart: boolean;
}

export interface State {
  queens: Square[];
  fixed: number;
  counters: Counters;
  struck: Square[];
  /** The running call is the last. */
  calls: { call: string; queen: Square | null }[];
  /** The one that decided the move in hand, if any did. */
  draws: { change: number; chance: number; draw: number }[];
  /** The unfinished branches, from the root down. */
  tree: Branch[];
  /** Each comes after its children. */
  finished: Branch[];
  curve: Reading[];
  temperature: number | null;
  generation: number;
  population: Child[];
  best: number | null;
  children: Child[];
}

/** A step, and the state after it. */
export interface Frame {
  board: Board;
  start?: Square[];
  state: State;
  step: Step;
}

/** A picture of an algorithm's own state. */
export interface Panel {
  element: HTMLElement;
  show(frame: Frame): void;
  isBesideCode?: boolean;
}

export interface Mark {
  square: Square;
  kind: "focus" | "clash" | "cross" | "vacated" | "option" | "ghost";
}

export interface Ray {
  from: Square;
  to: Square;
  kind: "attack" | "move" | "reach" | "cut";
}

export interface Scene {
  board: Board;
  queens: { square: Square; kinds: string[] }[];
  shaded: Square[];
  /** The squares that a method keeps in its lists. With these, the shaded ones have no dots. */
  domains?: Square[];
  bands: { row?: number; column?: number }[];
  marks: Mark[];
  rays: Ray[];
  numbers: { square: Square; text: string; kind: string }[];
  isSolved: boolean;
  /** A player's small crosses, among regions. */
  crosses?: Square[];
  /** The squares of each row, column or region whose rule is broken. */
  faults?: Square[];
  /** If there are any, all the other squares are dimmed. */
  lit?: Square[];
  /** Whether every square shows its region's mark. */
  marksAll?: boolean;
}

export interface Solution {
  number: number;
  columns: number[];
  symmetry: string;
  images: { turn: string; columns: number[] }[];
}

export interface Hint {
  action: "place" | "remove" | "unblock" | "cross" | "none";
  square: Square | null;
  /** The squares to cross out, for that action. */
  crosses: Square[];
  /** Those that the text turns on. */
  squares: Square[];
  text: string;
  line: { row?: number; column?: number } | null;
  reasons: { ruled_out: Square[]; text: string }[];
}

export type Verdict =
  | { verdict: "conflict"; conflicts: { squares: Square[]; text: string }[]; more: number }
  | { verdict: "impossible"; line: string | null; reason?: string }
  | { verdict: "completable"; solutions: string; exact: boolean }
  | { verdict: "solved" | "unknown" };

export interface RaceRecord extends Partial<Omit<Counters, "solutions">> {
  algorithm: string;
  n: number;
  queens: number;
  seed: number | null;
  status: string;
  solutions: string | null;
  seconds: number;
  reason?: string;
}

export interface Replies {
  steps: { state: State; steps: Step[]; patches: object[]; last: number | null };
  survey: { steps: number; ended: boolean; solutions: number[] };
  find: { step: number | null; searched: number; ended: boolean };
  check: Verdict;
  hint: Hint;
  puzzle: { board: Board; difficulty: string };
  remaining: { squares: { square: Square; solutions: string | null }[] };
  read: { board: Board; format: string; notes: string[] };
  count: { solutions: string | null };
  solutions: { solutions: Solution[]; in_order: boolean };
  compare: { runs: number };
}
