// Regions: the puzzle with a queen in each coloured region, to play or to paint in.

/** @import { About, Hint, Position, Replies, Scene, Square, View } from "../types.js" */
/** @import { Piece } from "./moves.js" */
import { linkTo, numberIn, oneOf, remember } from "../address.js";
import { ask } from "../api.js";
import { BoardPicture } from "../board.js";
import { copy } from "../clipboard.js";
import { element, enable, html, input, onClick, select, setAttributes, setText } from "../dom.js";
import { game, positionFields, positionIn, withNoClues } from "../game.js";
import { adviceOnHint, sceneParts } from "../play/advice.js";
import { acceptPastes } from "../play/exchange.js";
import { Grid } from "../play/grid.js";
import { MAX_LETTERED_SIZE, regionsField, regionsFrom } from "../regions.js";
import { nameOf, oneTo } from "../squares.js";
import { notify, Task } from "../status.js";
import { recall, store } from "../storage.js";
import { sentence } from "../words.js";
import { Clock } from "./clock.js";
import { lookOfPainting, lookOfPuzzle } from "./look.js";
import { afterTap, cross, crossed, pieceOn, put } from "./moves.js";
import { Painter } from "./painter.js";
import { followStrokes } from "./stroke.js";
import { withSwatches } from "./swatches.js";

const [LEAST_SIZE, USUAL_SIZE, GREATEST_SIZE] = [5, 8, 14];

/** The player's choices. The browser keeps them, for an address that has none. */
const OPTIONS = ["auto", "letters"];

const INVITATION = "Tap a square once to cross it out, and again for a queen. Drag to cross out many.";

/** @param {Position | undefined} position Whether this view has anything to show of it. */
const belongsHere = (position) => Boolean(position?.board.regions ?? position?.painting);

/** @implements {View} */
export class RegionsView {
  #about;
  #picture = new BoardPicture();
  #grid;
  #painter = new Painter();
  #clock = new Clock();
  #isOpen = false;
  #isSolved = false;
  /** @type {Position | undefined} So that a puzzle is still here after a visit to the plain board. */
  #last;
  /** @type {Partial<Scene> | undefined} What the hint on screen marks. */
  #hinted;
  #advising = new Task("Thinking…");
  #generating = new Task("Making a puzzle…", () => this.#draw());

  /** @type {View["keys"]} */
  keys = [
    [["←", "↑", "→", "↓"], "Go to another square, once Tab has reached the board"],
    [["Enter", "Space"], "A cross, then a queen, then nothing; or paint the square"],
    [["X", "Q"], "Put a cross or a queen there, or take it off"],
    [["Delete"], "Clear the square"],
    [["H"], "Get a hint"],
    [["A", "B", "…"], "While painting: give the square that region, and go to the next"],
    [["Ctrl+V"], "Paste a grid of regions"],
  ];

  shortcuts = {
    H: () => this.#hint(),
    X: () => this.#toggle(this.#grid.focused, "cross"),
    Q: () => this.#toggle(this.#grid.focused, "queen"),
    Escape: () => this.#hinted && this.refresh(""),
    "Ctrl+Z": () => belongsHere(game.previous) && game.undo(),
  };

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#grid = new Grid(this.#picture, {
      press: (square) => this.#press(square),
      block: (square) => this.#toggle(square, "cross"),
      remove: (square) => (game.position.painting ? this.#painter.paint([square], 0) : this.#put(square, "nothing")),
    });
    const stage = element("regions-board");
    setAttributes(this.#picture.element, { "aria-hidden": true });
    stage.append(this.#picture.element, this.#grid.element);
    followStrokes(stage, this.#picture, (squares, isOver) => this.#stroke(squares, isOver));
    stage.addEventListener("keydown", (event) => this.#type(event), true);

    const sizes = oneTo(GREATEST_SIZE).slice(LEAST_SIZE - 1);
    select("regions-size").append(...sizes.map((n) => html("option", { value: n }, `${n} × ${n}`)));
    select("regions-size").value = String(USUAL_SIZE);
    select("regions-difficulty").append(...about.difficulties.map((name) => html("option", {}, name)));
    select("regions-difficulty").value = "medium";
    for (const id of ["regions-new", "regions-next"]) onClick(id, () => this.#newPuzzle());
    for (const id of ["regions-undo", "paint-undo"]) onClick(id, this.shortcuts["Ctrl+Z"]);
    for (const option of OPTIONS) {
      input(`regions-${option}`).checked = recall(`queens-${option}`) === "1";
      onClick(`regions-${option}`, () => {
        store(`queens-${option}`, input(`regions-${option}`).checked ? "1" : undefined);
        this.#draw();
      });
    }
    onClick("regions-hint", this.shortcuts.H);
    onClick("regions-clear", () => {
      if (this.#isSolved) this.#clock.reset();
      game.set({ board: game.puzzle }, "Cleared. Undo brings it back.");
    });
    onClick("regions-share", async () => {
      const link = linkTo({ view: "regions", ...positionFields({ ...game.position, board: game.puzzle }) });
      const done = await copy(Promise.resolve(new Blob([new URL(link, location.href).href])));
      if (done) notify("Copied a link to this puzzle, without your moves.", { isBrief: true });
    });
    acceptPastes(about, "regions", (reading) => this.#openPasted(reading));
  }

  /** @param {URLSearchParams} address With no regions, it asks for a new puzzle. */
  open(address) {
    const isGiven = Boolean(address.get("regions") || address.get("painting"));
    const position = isGiven ? positionIn(address, this.#about.limits.size) : undefined;
    const [auto, letters] = OPTIONS.map((name) =>
      numberIn(address, name, Number(input(`regions-${name}`).checked), [0, 1]),
    );
    const asked = oneOf("ask", address.get("ask") ?? "", ["", "hint"]);
    const n = position?.board.n ?? numberIn(address, "n", Number(select("regions-size").value));
    const difficulty = address.get("difficulty") ?? select("regions-difficulty").value;
    select("regions-difficulty").value = oneOf("difficulty", difficulty, this.#about.difficulties);
    select("regions-size").value = String(Math.min(Math.max(n, LEAST_SIZE), GREATEST_SIZE));
    [input("regions-auto").checked, input("regions-letters").checked] = [auto === 1, letters === 1];
    this.#isOpen = true;
    if (position) game.open(position);
    this.refresh(position?.painting ? "" : INVITATION);
    if (!position) this.#newPuzzle();
    else if (asked) this.#hint();
  }

  /** @param {string} news */
  refresh(news) {
    this.#cancel();
    this.#hinted = undefined;
    element("regions-advice").replaceChildren();
    const { painting } = game.position;
    [element("regions-playing").hidden, element("regions-painting").hidden] = [Boolean(painting), !painting];
    setText(element(painting ? "paint-move" : "regions-move"), news);
    if (painting) this.#painter.show(painting);
    this.#draw();
  }

  close() {
    this.#isOpen = false;
    this.#cancel();
    this.#clock.follow("", false);
  }

  #cancel() {
    for (const task of [this.#advising, this.#generating]) task.cancel();
    this.#painter.stop();
  }

  fields() {
    const position = belongsHere(game.position) ? game.position : this.#isOpen ? undefined : this.#last;
    return {
      view: "regions",
      ...(position && positionFields(position)),
      auto: input("regions-auto").checked ? 1 : "",
      letters: input("regions-letters").checked ? 1 : "",
      ask: this.#isOpen && this.#hinted ? "hint" : "",
    };
  }

  get #isPlaying() {
    return game.board.regions !== undefined && !game.position.painting;
  }

  /** @param {Square} square */
  #press(square) {
    if (game.position.painting) this.#painter.paint([square]);
    else this.#put(square, afterTap(square, input("regions-auto").checked));
  }

  /**
   * @param {Square | undefined} square
   * @param {Piece} piece
   */
  #toggle(square, piece) {
    if (square) this.#put(square, pieceOn(square) === piece ? "nothing" : piece);
  }

  /**
   * @param {Square} square
   * @param {Piece} piece
   */
  #put(square, piece) {
    if (!this.#isPlaying) return;
    if (game.isClue(square)) this.refresh(`The square ${nameOf(square, game.board.n)} is one of the clues.`);
    else put(square, piece);
  }

  /**
   * One that starts on a cross rubs crosses out.
   * @param {Square[]} squares
   * @param {boolean} isOver
   */
  #stroke(squares, isOver) {
    const isRubbing = squares[0] !== undefined && pieceOn(squares[0]) === "cross";
    if (game.position.painting) {
      if (isOver) this.#painter.paint(squares);
      else this.#draw({ painting: this.#painter.painted(squares) });
    } else if (this.#isPlaying && !this.#isSolved) {
      if (isOver) cross(squares, isRubbing);
      else this.#draw({ board: crossed(squares, isRubbing) });
    }
  }

  /** @param {KeyboardEvent} event While painting, a letter paints the square, so that a grid can be typed in. */
  #type(event) {
    const [n, square] = [game.position.painting?.length ?? 0, this.#grid.focused];
    const region = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase().charCodeAt(0) - 64 : 0;
    if (!square || !region || region > n || n > MAX_LETTERED_SIZE || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    this.#painter.paint([square], region);
    const [row, column] = square;
    this.#grid.focus(column < n ? [row, column + 1] : row < n ? [row + 1, 1] : square);
  }

  /** @param {Partial<Position>} preview Of a stroke that is not over. */
  #draw(preview = {}) {
    const position = { ...game.position, ...preview };
    const [{ board, painting }, marksAll] = [position, input("regions-letters").checked];
    const regions = painting ? undefined : board.regions;
    const puzzle =
      regions && lookOfPuzzle(position, regions, input("regions-auto").checked, { ...this.#hinted, marksAll });
    const { scene, label } =
      puzzle ?? lookOfPainting(painting ?? regionsFrom(Number(select("regions-size").value), () => 0));
    this.#picture.draw(scene);
    this.#grid.show(scene.board.n, (square) => ({ label: label(square), isSelected: false, isMovable: false }));

    this.#isSolved = puzzle?.isSolved ?? false;
    this.#clock.follow(regionsField(regions) ?? "", this.#isOpen && puzzle !== undefined && !this.#isSolved);
    const solved = this.#clock.reading ? `Solved in ${this.#clock.reading}` : "Solved";
    const absent = this.#generating.isRunning ? "Making a puzzle…" : "No puzzle yet";
    setText(element("regions-status"), this.#isSolved ? solved : (puzzle?.tally ?? absent));
    setText(element("regions-trouble"), puzzle?.trouble ?? "");
    element("regions-solved").hidden = !this.#isSolved;
    element("regions-time").hidden = this.#isSolved;
    for (const id of ["regions-undo", "paint-undo"]) enable(id, belongsHere(game.previous));
    for (const id of ["regions-share", "regions-edit"]) enable(id, puzzle !== undefined);
    enable("regions-hint", puzzle !== undefined && !this.#isSolved);
    enable("regions-clear", puzzle !== undefined && board.queens.length + board.blocked.length > position.clues.length);
    if (belongsHere(game.position)) this.#last = game.position;
    if (this.#isOpen) remember(this.fields());
  }

  async #hint() {
    if (!this.#isPlaying || this.#isSolved) return;
    const { board, puzzle } = game;
    const hint = await this.#advising.run((work) => ask("hint", { board, clues: puzzle }, work));
    if (!hint) return;
    const advice = adviceOnHint(hint, () => this.#follow(hint));
    element("regions-advice").replaceChildren(...advice.parts.map((part) => withSwatches(part, board.n)));
    element("regions-side").scrollTop = 0;
    this.#hinted = sceneParts(advice);
    this.#draw();
  }

  /** @param {Hint} hint */
  #follow({ action, square, crosses }) {
    if (action === "cross") cross(crosses, false);
    else if (square) put(square, action === "place" ? "queen" : "nothing");
    element("regions-hint").focus();
  }

  async #newPuzzle() {
    const [n, difficulty] = [Number(select("regions-size").value), select("regions-difficulty").value];
    const request = { n, difficulty, regions: true, seed: Math.floor(Math.random() * 2 ** 32) };
    const coming = this.#generating.run((work) => ask("puzzle", request, work));
    this.#draw();
    const reply = await coming;
    if (!reply) return;
    const hadFocus = document.activeElement === element("regions-next");
    game.set(withNoClues(reply.board), `This puzzle is ${difficulty}. ${INVITATION}`);
    element("regions-side").scrollTop = 0;
    if (hadFocus) this.#grid.focus([1, 1]);
  }

  /** @param {Replies["read"]} reading */
  #openPasted({ board, format, notes }) {
    if (!board.regions) {
      throw new Error(`this reads as a board in the ${format} format, with no regions; --from regions overrides that`);
    }
    game.set(withNoClues(board), [INVITATION, ...notes.map(sentence)].join(" "));
  }
}
