// The one board that every view shows, the changes that can be made to it, and their history.

/** @import { Board, Fields, Position, Square } from "./types.js" */
import { boardFields, boardIn, linkTo, regionsIn, squaresField, squaresIn } from "./address.js";
import { regionsField } from "./regions.js";
import { emptyBoard, hasOneInEach, includes, isOn, key, keys, nameOf, without } from "./squares.js";

const MAX_HISTORY = 1000;

/**
 * @param {Position} position
 * @returns {Fields}
 */
export function positionFields({ board, clues, start, painting }) {
  const squares = { clues: squaresField(clues, board.n), start: squaresField(start, board.n) };
  return { ...boardFields(board), ...squares, painting: regionsField(painting) };
}

/**
 * @param {URLSearchParams} address
 * @param {number} maxSize
 * @returns {Position}
 */
export function positionIn(address, maxSize) {
  const board = boardIn(address, maxSize);
  const [clues, start] = [squaresIn(address, "clues", board.n), squaresIn(address, "start", board.n)];
  const stray = clues.find((clue) => !includes([...board.queens, ...board.blocked], clue));
  if (stray) throw new Error(`the clue ${nameOf(stray, board.n)} is not among the queens or the blocked squares`);
  if (start.length > 0 && !hasOneInEach(start, board.n, "column")) {
    throw new Error("the start must have one queen in each column");
  }
  return { board, clues, start, painting: regionsIn(address, "painting", maxSize) };
}

/**
 * @param {Position} one
 * @param {Position} other
 */
export const areAlike = (one, other) => linkTo(positionFields(one)) === linkTo(positionFields(other));

/**
 * @param {Board} board
 * @returns {Position}
 */
export const withNoClues = (board) => ({ board, clues: [], start: [], painting: undefined });

/**
 * All that still fits. A square keeps its chess name, so the board grows from a1. Regions fit no other size.
 * @param {Position} position
 * @param {number} n
 * @returns {Position}
 */
export function resized({ board, clues, start }, n) {
  const growth = n - board.n;
  /** @param {Square[]} squares */
  const fitted = (squares) =>
    squares.map(([row, column]) => /** @type {Square} */ ([row + growth, column])).filter((square) => isOn(square, n));
  const sum = (board.diagonals?.sum ?? []).map((line) => line + growth).filter((line) => line >= 2 && line <= 2 * n);
  const difference = (board.diagonals?.difference ?? []).map((line) => line + growth).filter((at) => Math.abs(at) < n);
  const diagonals = sum.length + difference.length > 0 ? { sum, difference } : undefined;
  const regions = growth === 0 ? board.regions : undefined;
  return {
    board: { ...board, n, regions, queens: fitted(board.queens), blocked: fitted(board.blocked), diagonals },
    clues: fitted(clues),
    start: growth === 0 ? start : [],
  };
}

class Game {
  /** @type {Position[]} */
  #past = [];
  /** @type {Position[]} */
  #future = [];
  #hasOpened = false;
  position = withNoClues(emptyBoard(8));
  /** @type {(news: string) => void} Hears of each change but an address's, in words. */
  onChange = () => {};

  get board() {
    return this.position.board;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** What Undo would bring back. */
  get previous() {
    return this.#past.at(-1);
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The board with none of the player's own moves. */
  get puzzle() {
    const { board, clues } = this.position;
    const given = keys(clues);
    /** @param {Square} square */
    const isGiven = (square) => given.has(key(square));
    return { ...board, queens: board.queens.filter(isGiven), blocked: board.blocked.filter(isGiven) };
  }

  /** @param {Square} square */
  isClue(square) {
    return includes(this.position.clues, square);
  }

  /** @param {Position} position From an address. The first has nothing to undo to. */
  open(position) {
    if (!this.#hasOpened) this.position = position;
    else if (!areAlike(position, this.position)) this.#record(position);
    this.#hasOpened = true;
  }

  /**
   * @param {Partial<Position>} changes
   * @param {string} news
   */
  set(changes, news) {
    this.#record({ ...this.position, ...changes });
    this.onChange(news);
  }

  /** @param {Position} position */
  #record(position) {
    if (this.#past.push(this.position) > MAX_HISTORY) this.#past.shift();
    [this.#future, this.#hasOpened] = [[], true];
    this.position = position;
  }

  /**
   * Takes a queen off, puts one on, or both.
   * @param {Square | undefined} from
   * @param {Square | undefined} to
   * @param {string} news
   */
  move(from, to, news) {
    const others = from ? without(this.board.queens, from) : this.board.queens;
    this.set({ board: { ...this.board, queens: to ? [...others, to] : others } }, news);
  }

  /**
   * Puts this on a square in place of whatever is there.
   * @param {Square} square
   * @param {"queen" | "block" | "nothing"} what
   * @param {boolean} isClue
   */
  put(square, what, isClue) {
    /** @type {(squares: Square[], has: boolean) => Square[]} */
    const changed = (squares, has) => [...without(squares, square), ...(has ? [square] : [])];
    const { n, queens, blocked } = this.board;
    const board = {
      ...this.board,
      queens: changed(queens, what === "queen"),
      blocked: changed(blocked, what === "block"),
    };
    const verb = { queen: "Fixed a queen on", block: "Blocked", nothing: "Cleared" }[what];
    const clues = changed(this.position.clues, isClue && what !== "nothing");
    this.set({ board, clues }, `${verb} ${nameOf(square, n)}.`);
  }

  /**
   * Sets a clue, or takes away the same thing, whoever put it there.
   * @param {Square} square
   * @param {"queen" | "block"} what
   */
  toggleClue(square, what) {
    const isThere = includes(what === "queen" ? this.board.queens : this.board.blocked, square);
    this.put(square, isThere ? "nothing" : what, true);
  }

  undo() {
    this.#shift(this.#past, this.#future, "Undone.");
  }

  redo() {
    this.#shift(this.#future, this.#past, "Redone.");
  }

  /**
   * @param {Position[]} from
   * @param {Position[]} to
   * @param {string} news
   */
  #shift(from, to, news) {
    const position = from.pop();
    if (!position) return;
    to.push(this.position);
    this.position = position;
    this.onChange(news);
  }
}

export const game = new Game();
