// The player's board, the moves that change it, and their history.

/** @import { Board, Square } from "../types.js" */
import { emptyBoard, includes, key, keys, without } from "../squares.js";

/**
 * A board, and those of its queens and blocked squares that came with a puzzle.
 * @typedef {{ board: Board, clues: Square[] }} Position
 */

const MAX_HISTORY = 1000;

export class Game {
  /** @type {Position[]} */
  #past = [];
  /** @type {Position[]} */
  #future = [];
  /** @type {Position} */
  position = { board: emptyBoard(8), clues: [] };

  get board() {
    return this.position.board;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The board with none of the player's own moves. */
  get start() {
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

  /** @param {Position} position */
  set(position) {
    if (this.#past.push(this.position) > MAX_HISTORY) this.#past.shift();
    this.#future = [];
    this.position = position;
  }

  /** @param {Partial<Board>} changes */
  #change(changes) {
    this.set({ ...this.position, board: { ...this.board, ...changes } });
  }

  /**
   * Takes a queen off, puts one on, or both.
   * @param {Square | undefined} from
   * @param {Square | undefined} to
   */
  move(from, to) {
    const others = from ? without(this.board.queens, from) : this.board.queens;
    this.#change({ queens: to ? [...others, to] : others });
  }

  /** @param {Square} square A queen there makes way for the block. */
  toggleBlock(square) {
    const { queens, blocked } = this.board;
    if (includes(blocked, square)) this.#change({ blocked: without(blocked, square) });
    else this.#change({ blocked: [...blocked, square], queens: without(queens, square) });
  }

  undo() {
    this.#shift(this.#past, this.#future);
  }

  redo() {
    this.#shift(this.#future, this.#past);
  }

  /**
   * @param {Position[]} from
   * @param {Position[]} to
   */
  #shift(from, to) {
    const position = from.pop();
    if (!position) return;
    to.push(this.position);
    this.position = position;
  }
}
