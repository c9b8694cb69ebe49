// Play: the user's own moves.

/** @import { About, Hint, Replies, Square, Tool, View } from "../types.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Extras } from "./look.js" */
import { linkTo, numberIn, oneOf, remember, squaresField, squaresIn } from "../address.js";
import { ask } from "../api.js";
import { BoardPicture } from "../board.js";
import { element, html, input, onClick, select, setAttributes, setText } from "../dom.js";
import { game, positionFields, positionIn, withNoClues } from "../game.js";
import { attacksOn } from "../pointing.js";
import { cross } from "../regions/moves.js";
import { excludedSquares, includes, isOn, nameOf, same } from "../squares.js";
import { Task } from "../status.js";
import { offerTools, tool, toolField } from "../toolbar.js";
import { sentence } from "../words.js";
import { adviceOnHint, adviceOnVerdict } from "./advice.js";
import { acceptPastes, wireSaving } from "./exchange.js";
import { Grid } from "./grid.js";
import { lookOf } from "./look.js";

const INVITATION = "Drag a queen to move it, or choose it again to take it off.";
const TASK = "A queen on a disc is a clue, and stays. So do the clues’ blocked squares.";

/** @type {Tool[]} */
const TOOLS = [
  { name: "queen", label: "Queens", how: "Choose a square to place one. Check and Hint help." },
  { name: "fix", label: "Clues", how: "Choose a square to fix a queen there, or to take a clue away." },
  { name: "block", label: "Blocks", how: "Choose a square to keep queens off it, or to open it again." },
];

/** @implements {View} */
export class PlayView {
  #about;
  #picture = new BoardPicture();
  #grid;
  #isOpen = false;
  /** @type {"check" | "hint" | ""} What the advice on screen answers. */
  #asked = "";
  /** @type {Extras} */
  #extras = { marking: { marks: [] }, showsAttacked: true, remaining: [] };
  #advising = new Task("Thinking…");
  #generating = new Task("Making a puzzle…");
  #counting = new Task("Counting the solutions for each square…", (cause) =>
    this.#noteRemaining(`They were not counted: ${cause}.`),
  );

  /** @type {View["keys"]} */
  keys = [
    [["←", "↑", "→", "↓"], "Go to another square, once Tab has reached the board"],
    [["Enter", "Space"], "Place a queen, select it, or take off the selected one"],
    [["Shift+arrow"], "Move the queen"],
    [["Delete"], "Take off the queen or the block"],
    [["B"], "Block or unblock the square, as a right click does"],
    [["C", "H"], "Check, or get a hint"],
    [["Ctrl+V"], "Paste a board"],
  ];

  shortcuts = {
    C: () => this.#ask("check"),
    H: () => this.#ask("hint"),
    Escape: () => this.#redraw({ selected: undefined }),
  };

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#grid = new Grid(this.#picture, {
      press: (square) => this.#press(square),
      block: (square) => (tool() === "fix" ? game.toggleClue(square, "block") : this.#block(square)),
      remove: (square) => (tool() === "fix" ? game.put(square, "nothing", false) : this.#remove(square)),
      canLift: (square) => includes(game.board.queens, square) && !game.isClue(square),
      carry: (drag) => this.#redraw({ drag }),
      drop: (from, to) => this.#drop(from, to),
    });
    setAttributes(this.#picture.element, { "aria-hidden": true });
    element("play-board").append(this.#picture.element, this.#grid.element);

    onClick("play-check", this.shortcuts.C);
    onClick("play-hint", this.shortcuts.H);
    onClick("play-attacked", () => this.#redraw({ showsAttacked: input("play-attacked").checked }));
    onClick("play-remaining", () => this.#countRemaining());
    select("play-difficulty").append(...about.difficulties.map((name) => html("option", {}, name)));
    onClick("play-puzzle", () => this.#newPuzzle());
    acceptPastes(about, "play", (reading) => this.#openPasted(reading));
    wireSaving(about, () => game.board);
  }

  /** @param {URLSearchParams} address */
  open(address) {
    const position = positionIn(address, this.#about.limits.size);
    const [attacked, remaining] = [numberIn(address, "attacked", 1, [0, 1]), numberIn(address, "remaining", 0, [0, 1])];
    const asked = oneOf("ask", address.get("ask") ?? "", /** @type {const} */ (["", "check", "hint"]).slice());
    const [selected] = squaresIn(address, "square", position.board.n);
    this.#extras.showsAttacked = attacked === 1;
    input("play-attacked").checked = attacked === 1;
    input("play-remaining").checked = remaining === 1;
    this.#isOpen = true;
    game.open(position);
    offerTools(TOOLS, address.get("tool"), () => this.#redraw({}));
    this.refresh(position.clues.length > 0 ? TASK : INVITATION);
    if (selected && includes(position.board.queens, selected)) this.#select(selected);
    if (asked) this.#ask(asked);
  }

  /** @param {string} news All that was said of the old board is dropped. */
  refresh(news) {
    this.#cancel();
    this.#say(news);
    Object.assign(this.#extras, { selected: undefined });
    this.#countRemaining();
  }

  close() {
    this.#isOpen = false;
    this.#cancel();
  }

  #cancel() {
    for (const task of [this.#advising, this.#generating, this.#counting]) task.cancel();
  }

  fields() {
    const { showsAttacked, selected } = this.#extras;
    const shown = { attacked: showsAttacked ? "" : 0, remaining: input("play-remaining").checked ? 1 : "" };
    const passing = {
      tool: toolField(),
      square: squaresField(selected ? [selected] : [], game.board.n),
      ask: this.#asked,
    };
    return { view: "play", ...positionFields(game.position), ...shown, ...(this.#isOpen && passing) };
  }

  /** @param {Square} square */
  #name(square) {
    return nameOf(square, game.board.n);
  }

  /** @param {string} text It takes the place of any advice. */
  #say(text) {
    setText(element("play-move"), text);
    element("play-advice").replaceChildren();
    this.#extras.marking = { marks: [] };
    this.#asked = "";
  }

  /** @param {string} text */
  #refuse(text) {
    this.#say(text);
    this.#redraw({});
  }

  /** @param {Square} square Says why no queen can be put there, if so. */
  #isClosed(square) {
    const { board } = game;
    const obstacles = {
      "is blocked": board.blocked,
      "is on an excluded diagonal": excludedSquares(board),
      "has a queen": board.queens,
    };
    const [why] = Object.entries(obstacles).find(([, squares]) => includes(squares, square)) ?? [];
    if (why) this.#refuse(`The square ${this.#name(square)} ${why}.`);
    return why !== undefined;
  }

  /** @param {Square} square Says so, if the square belongs to the puzzle. */
  #isLocked(square) {
    const isClue = game.isClue(square);
    if (isClue)
      this.#refuse(`The square ${this.#name(square)} is one of the clues, which only the Clues tool changes.`);
    return isClue;
  }

  /** @param {Square} square */
  #press(square) {
    const { selected } = this.#extras;
    if (tool() === "fix")
      game.put(
        square,
        game.isClue(square) ? "nothing" : includes(game.board.blocked, square) ? "block" : "queen",
        true,
      );
    else if (tool() === "block") this.#block(square);
    else if (!includes(game.board.queens, square)) this.#place(square);
    else if (selected && same(selected, square)) this.#remove(square);
    else this.#select(square);
  }

  /** @param {Square} queen */
  #select(queen) {
    const next = game.isClue(queen) ? "It is a clue." : "Choose it again to take it off.";
    this.#say(`${attacksOn(queen, game.board.queens, game.board).text} ${next}`);
    this.#redraw({ selected: queen });
  }

  /** @param {Square} square */
  #place(square) {
    if (this.#isClosed(square)) return;
    game.move(undefined, square, `Placed a queen on ${this.#name(square)}.`);
    this.#redraw({ selected: square });
  }

  /** @param {Square} square */
  #remove(square) {
    if (this.#isLocked(square)) return;
    if (includes(game.board.queens, square)) game.move(square, undefined, `Took the queen off ${this.#name(square)}.`);
    else if (includes(game.board.blocked, square)) this.#block(square);
  }

  /** @param {Square} square */
  #block(square) {
    if (!this.#isLocked(square)) game.put(square, includes(game.board.blocked, square) ? "nothing" : "block", false);
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  #drop(from, to) {
    if (!isOn(to, game.board.n)) {
      this.#remove(from);
      return true;
    }
    if (this.#isClosed(to)) return false;
    game.move(from, to, `Moved the queen from ${this.#name(from)} to ${this.#name(to)}.`);
    this.#redraw({ selected: to });
    return true;
  }

  /** @param {Partial<Extras>} changes */
  #redraw(changes) {
    const { scene, describe, status } = lookOf(game.position, Object.assign(this.#extras, changes));
    this.#picture.draw(scene);
    this.#grid.show(game.board.n, describe);
    setText(element("play-status"), status);
    // Many such boards have no puzzle of a given difficulty.
    element("play-difficulty").hidden = Boolean(game.board.torus || game.board.superqueens);
    element("play-regions").hidden = !game.board.regions;
    setAttributes(element("play-regions"), { href: linkTo({ view: "regions", ...positionFields(game.position) }) });
    if (this.#isOpen) remember(this.fields());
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
    const reply = await this.#counting.run((work) => ask("remaining", { board: game.board }, work));
    if (!reply) return;
    if (reply.squares.some(({ solutions }) => solutions === null)) {
      this.#noteRemaining("A ? is not known: the count takes too long. It gets quicker with each queen placed.");
    }
    this.#redraw({ remaining: reply.squares });
  }

  /** @param {Advice} advice */
  #advise({ parts, ...marking }) {
    element("play-advice").replaceChildren(...parts);
    element("play-side").scrollTop = 0;
    this.#redraw({ marking, selected: undefined });
  }

  /** @param {"check" | "hint"} question */
  async #ask(question) {
    const { board, puzzle } = game;
    const advice = await this.#advising.run(async (work) => {
      if (question === "check") return adviceOnVerdict(await ask("check", { board }, work));
      const hint = await ask("hint", { board, clues: puzzle }, work);
      return adviceOnHint(hint, () => this.#follow(hint));
    });
    if (!advice) return;
    this.#asked = question;
    this.#advise(advice);
  }

  /** @param {Hint} hint */
  #follow({ action, square, crosses }) {
    if (!square) return;
    if (action === "cross") cross(crosses, false);
    else if (action === "place") this.#place(square);
    else this.#remove(square);
    this.#grid.focus(square);
  }

  async #newPuzzle() {
    const [{ n, torus, superqueens, regions }, list] = [game.board, select("play-difficulty")];
    const seed = Math.floor(Math.random() * 2 ** 32);
    const request = {
      n,
      torus,
      superqueens,
      regions: regions && true,
      difficulty: list.hidden ? undefined : list.value,
      seed,
    };
    const reply = await this.#generating.run((work) => ask("puzzle", request, work));
    if (!reply) return;
    const { board, difficulty } = reply;
    const clues = [...board.queens, ...board.blocked];
    game.set({ board, clues }, `This puzzle is ${difficulty}, and has one solution. ${clues.length > 0 ? TASK : ""}`);
    element("play-side").scrollTop = 0;
  }

  /** @param {Replies["read"]} reading */
  #openPasted({ board, format, notes }) {
    game.set(withNoClues(board), `Read a board in the ${format} format.`);
    const remedy = notes.some((note) => note.includes("--")) ? ["that setting is under “Paste a board…”"] : [];
    this.#advise({ parts: [...notes, ...remedy].map((note) => html("p", {}, sentence(note))), marks: [] });
  }
}
