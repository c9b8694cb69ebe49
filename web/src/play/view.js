// Play: the user's own board.

/** @import { About, Hint, Replies, Square, View } from "../types.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Position } from "./game.js" */
/** @import { Extras } from "./look.js" */
import { boardFields, boardIn, flush, linkTo, numberIn, remember, squaresField, squaresIn } from "../address.js";
import { ask } from "../api.js";
import { BoardPicture } from "../board.js";
import { element, enable, html, input, onClick, onNumber, select, setAttributes, setText } from "../dom.js";
import { emptyBoard, excludedSquares, includes, isEmpty, isOn, nameOf, same } from "../squares.js";
import { Task } from "../status.js";
import { sentence } from "../words.js";
import { adviceOnHint, adviceOnVerdict } from "./advice.js";
import { wirePaste, wireSaving } from "./exchange.js";
import { Game } from "./game.js";
import { Grid } from "./grid.js";
import { lookOf } from "./look.js";

const INVITATION = "Choose a square to place a queen. Drag a queen to move it, or choose it again to take it off.";
const TASK = "Give every row a queen, so that no two attack each other. The clues stay: a queen on a disc is one.";

/** @param {Position} position */
const positionFields = ({ board, clues }) => ({ ...boardFields(board), clues: squaresField(clues, board.n) });

/** @implements {View} */
export class PlayView {
  #about;
  #game = new Game();
  #picture = new BoardPicture();
  #grid;
  #hasOpened = false;
  /** @type {Extras} */
  #extras = { marks: [], steps: [], showsAttacked: true, remaining: [] };
  #advising = new Task("Thinking…");
  #generating = new Task("Making a puzzle…");
  #counting = new Task("Counting the solutions for each square…", () => this.#noteRemaining("They were not counted."));

  /** @type {View["keys"]} */
  keys = [
    [["←", "↑", "→", "↓"], "Go to another square, once Tab has reached the board"],
    [["Enter", "Space"], "Place a queen, select it, or take off the selected one"],
    [["Shift+arrow"], "Move the queen"],
    [["Delete"], "Take off the queen or the block"],
    [["B"], "Block or unblock the square, as a right click does"],
    [["C", "H"], "Check, or get a hint"],
    [["Ctrl+Z", "Ctrl+Shift+Z"], "Undo or redo"],
    [["Ctrl+V"], "Paste a board"],
  ];

  shortcuts = {
    C: () => this.#check(),
    H: () => this.#hint(),
    "Ctrl+Z": () => this.#game.canUndo && this.#play("Undone.", () => this.#game.undo()),
    "Ctrl+Shift+Z": () => this.#game.canRedo && this.#play("Redone.", () => this.#game.redo()),
    "Ctrl+Y": () => this.shortcuts["Ctrl+Shift+Z"](),
    Escape: () => this.#redraw({ selected: undefined }),
  };

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#grid = new Grid(this.#picture, {
      press: (square) => (input("play-tool-block").checked ? this.#block(square) : this.#press(square)),
      block: (square) => this.#block(square),
      remove: (square) => this.#remove(square),
      canLift: (square) => includes(this.#game.board.queens, square) && !this.#game.isClue(square),
      carry: (drag) => this.#redraw({ drag }),
      drop: (from, to) => this.#drop(from, to),
    });
    setAttributes(this.#picture.element, { "aria-hidden": true });
    element("play-board").append(this.#picture.element, this.#grid.element);

    input("play-size").max = String(about.limits.size);
    onNumber("play-size", (n) => this.#clear(n));
    onClick("play-undo", this.shortcuts["Ctrl+Z"]);
    onClick("play-redo", this.shortcuts["Ctrl+Shift+Z"]);
    onClick("play-clear", () => this.#clear(this.#game.board.n));
    onClick("play-again", () => this.#begin("Back to the clues.", { ...this.#game.position, board: this.#game.start }));
    onClick("play-check", this.shortcuts.C);
    onClick("play-hint", this.shortcuts.H);
    onClick("play-attacked", () => this.#redraw({ showsAttacked: input("play-attacked").checked }));
    onClick("play-remaining", () => this.#countRemaining());
    select("play-difficulty").append(...about.difficulties.map((name) => html("option", {}, name)));
    onClick("play-puzzle", () => this.#newPuzzle());
    wirePaste(
      about,
      () => this.#game.board.n,
      (reading) => this.#openPasted(reading),
    );
    wireSaving(about, () => this.#game.board);
  }

  /** @param {URLSearchParams} address */
  open(address) {
    const board = boardIn(address, this.#about.limits.size);
    const position = { board, clues: squaresIn(address, "clues", board.n) };
    const stray = position.clues.find((clue) => !includes([...board.queens, ...board.blocked], clue));
    if (stray) throw new Error(`the clue ${nameOf(stray, board.n)} is not among the queens or the blocked squares`);
    const [attacked, remaining] = [numberIn(address, "attacked", 1, [0, 1]), numberIn(address, "remaining", 0, [0, 1])];
    this.#extras.showsAttacked = attacked === 1;
    input("play-attacked").checked = attacked === 1;
    input("play-remaining").checked = remaining === 1;
    this.#play(position.clues.length > 0 ? TASK : INVITATION, () => {
      if (!this.#hasOpened) this.#game.position = position;
      else if (linkTo(positionFields(position)) !== linkTo(positionFields(this.#game.position)))
        this.#game.set(position);
    });
    this.#hasOpened = true;
  }

  close() {
    for (const task of [this.#advising, this.#generating, this.#counting]) task.cancel();
  }

  fields() {
    const shown = {
      attacked: this.#extras.showsAttacked ? "" : 0,
      remaining: input("play-remaining").checked ? 1 : "",
    };
    return { view: "play", ...positionFields(this.#game.position), ...shown };
  }

  /** @param {Square} square */
  #name(square) {
    return nameOf(square, this.#game.board.n);
  }

  /** @param {string} text */
  #say(text) {
    setText(element("play-move"), text);
  }

  /** @param {Square} square Says why no queen can be put there, if so. */
  #isClosed(square) {
    const { board } = this.#game;
    const obstacles = {
      "is blocked": board.blocked,
      "is on an excluded diagonal": excludedSquares(board),
      "has a queen": board.queens,
    };
    const [why] = Object.entries(obstacles).find(([, squares]) => includes(squares, square)) ?? [];
    if (why) this.#say(`The square ${this.#name(square)} ${why}.`);
    return why !== undefined;
  }

  /** @param {Square} square Says so, if the square belongs to the puzzle. */
  #isLocked(square) {
    const isClue = this.#game.isClue(square);
    if (isClue) this.#say(`The square ${this.#name(square)} is one of the puzzle’s clues, so it stays as it is.`);
    return isClue;
  }

  /** @param {Square} square */
  #press(square) {
    const { selected } = this.#extras;
    if (!includes(this.#game.board.queens, square)) return this.#place(square);
    if (selected && same(selected, square)) return this.#remove(square);
    const next = this.#game.isClue(square) ? "It is a clue." : "Choose it again to take it off.";
    this.#say(`The lines show the moves of the queen on ${this.#name(square)}. ${next}`);
    this.#redraw({ selected: square });
  }

  /** @param {Square} square */
  #place(square) {
    if (this.#isClosed(square)) return;
    this.#play(`Placed a queen on ${this.#name(square)}.`, () => this.#game.move(undefined, square), square);
  }

  /** @param {Square} square */
  #remove(square) {
    const { queens, blocked } = this.#game.board;
    if (this.#isLocked(square)) return;
    if (includes(queens, square)) {
      this.#play(`Took the queen off ${this.#name(square)}.`, () => this.#game.move(square, undefined));
    } else if (includes(blocked, square)) {
      this.#block(square);
    }
  }

  /** @param {Square} square */
  #block(square) {
    if (this.#isLocked(square)) return;
    const verb = includes(this.#game.board.blocked, square) ? "Unblocked" : "Blocked";
    this.#play(`${verb} ${this.#name(square)}.`, () => this.#game.toggleBlock(square));
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  #drop(from, to) {
    if (!isOn(to, this.#game.board.n)) this.#remove(from);
    else if (this.#isClosed(to)) return false;
    else
      this.#play(`Moved the queen from ${this.#name(from)} to ${this.#name(to)}.`, () => this.#game.move(from, to), to);
    return true;
  }

  /** @param {number} n */
  #clear(n) {
    const news = isEmpty(this.#game.board) ? INVITATION : "This is an empty board. Undo brings back the last one.";
    this.#begin(news, { board: emptyBoard(n), clues: [] });
  }

  /**
   * @param {string} news
   * @param {Position} position
   */
  #begin(news, position) {
    this.#play(news, () => this.#game.set(position));
  }

  /**
   * Changes the board, and drops all that was said of the old one.
   * @param {string} news
   * @param {() => void} change
   * @param {Square} [selected]
   */
  #play(news, change, selected) {
    change();
    this.close();
    this.#say(news);
    element("play-advice").replaceChildren();
    input("play-size").valueAsNumber = this.#game.board.n;
    Object.assign(this.#extras, { selected, marks: [], steps: [] });
    this.#countRemaining();
    flush();
  }

  /** @param {Partial<Extras>} changes */
  #redraw(changes) {
    const { position, board, canUndo, canRedo } = this.#game;
    const { scene, describe, status } = lookOf(position, Object.assign(this.#extras, changes));
    this.#picture.draw(scene);
    this.#grid.show(board.n, describe);
    setText(element("play-status"), status);
    element("play-again").hidden = position.clues.length === 0;
    enable("play-again", board.queens.length + board.blocked.length > position.clues.length);
    enable("play-clear", !isEmpty(board));
    enable("play-undo", canUndo);
    enable("play-redo", canRedo);
    remember(this.fields());
  }

  /** @param {string} note */
  #noteRemaining(note) {
    setText(element("play-remaining-note"), note);
    element("play-remaining-note").hidden = !note;
  }

  async #countRemaining() {
    this.#counting.cancel();
    this.#noteRemaining("");
    this.#redraw({ remaining: [] });
    if (!input("play-remaining").checked) return;
    const reply = await this.#counting.run((work) => ask("remaining", { board: this.#game.board }, work));
    if (!reply) return;
    if (reply.squares.some(({ solutions }) => solutions === null)) {
      this.#noteRemaining("A ? is not known: the count takes too long. It gets quicker with each queen placed.");
    }
    this.#redraw({ remaining: reply.squares });
  }

  /** @param {Advice} advice */
  #advise({ parts, marks, steps = [] }) {
    element("play-advice").replaceChildren(...parts);
    this.#redraw({ marks, steps, selected: undefined });
  }

  async #check() {
    const { board } = this.#game;
    const verdict = await this.#advising.run((work) => ask("check", { board }, work));
    if (verdict) this.#advise(adviceOnVerdict(verdict, board));
  }

  async #hint() {
    const { board, start } = this.#game;
    const hint = await this.#advising.run((work) => ask("hint", { board, clues: start }, work));
    if (hint) this.#advise(adviceOnHint(hint, (square) => this.#follow(hint.action, square)));
  }

  /**
   * @param {Hint["action"]} action
   * @param {Square} square
   */
  #follow(action, square) {
    if (action === "place") this.#place(square);
    else this.#remove(square);
    this.#grid.focus(square);
  }

  async #newPuzzle() {
    const [{ n }, difficulty] = [this.#game.board, select("play-difficulty").value];
    const seed = Math.floor(Math.random() * 2 ** 32);
    const reply = await this.#generating.run((work) => ask("puzzle", { n, difficulty, seed }, work));
    if (!reply) return;
    const { board } = reply;

    this.#begin(`This puzzle is ${difficulty}, and has one solution. ${TASK}`, {
      board,
      clues: [...board.queens, ...board.blocked],
    });
  }

  /** @param {Replies["read"]} reading */
  #openPasted({ board, format, notes }) {
    this.#begin(`Read a board in the ${format} format.`, { board, clues: [] });
    const remedy = notes.some((note) => note.includes("--")) ? ["that setting is under “Paste a board…”"] : [];
    this.#advise({ parts: [...notes, ...remedy].map((note) => html("p", {}, sentence(note))), marks: [] });
  }
}
