// Solutions: a board's solutions by number, a page of them at a time.

/** @import { About, Solution, Tool, View } from "../types.js" */
import { linkTo, numberIn, oneOf, remember, squaresField, squaresIn } from "../address.js";
import { ask } from "../api.js";
import { BoardPicture, sceneOf } from "../board.js";
import { element, enable, input, onClick, setAttributes, setText } from "../dom.js";
import { numberField } from "../field.js";
import { areAlike, game, positionFields, positionIn, withNoClues } from "../game.js";
import { attacksOn, CLUE_TOOLS, makePointable, pin, pinnedSquares, pointedAt } from "../pointing.js";
import { cleared } from "../rules.js";
import { byRow, includes } from "../squares.js";
import { notify, Task } from "../status.js";
import { offerTools, toolField } from "../toolbar.js";
import { counted, grouped, sentence } from "../words.js";
import { countSolutions } from "./count.js";
import { SYMMETRIES, showSheet, TURNS } from "./sheet.js";

const PAGE = 24;
const MAX_PAGES = 20;
const MAX_NUMBER = 1e15;

/** @type {Tool[]} */
const TOOLS = [
  { name: "look", label: "Look", how: "Here is every way to do it. Fix a queen to narrow them down." },
  ...CLUE_TOOLS,
];

/** @param {number} number */
const pageOf = (number) => Math.floor((number - 1) / PAGE);

/** @implements {View} */
export class SolutionsView {
  #maxSize;
  #picture = new BoardPicture();
  /** What the solutions are of. */
  #position = game.position;
  #isOpen = false;
  #unique = false;
  #number = 1;
  /** The number that will be shown when its page has come. */
  #wanted = 1;
  #turn = "identity";
  /** @type {string | null | undefined} Null if it can't be counted here, and undefined until that is known. */
  #total;
  /** @type {Map<number, Solution[]>} */
  #pages = new Map();
  #isInOrder = true;
  /** Why the page that is wanted did not come, and why the total did not. */
  #failures = { page: "", total: "" };
  #counting = new Task("Counting the solutions…", (cause) => {
    this.#failures.total = cause;
    this.#setTotal(null);
  });
  #loading = new Task("Finding that solution…", (cause) => {
    [this.#wanted, this.#failures.page] = [this.#number, cause];
    this.#show();
  });
  #showNumber = numberField("solutions-number", (number) => {
    if (number > this.#last) this.#sayLast();
    this.#goTo(number);
  });
  /** Whether End was pressed before the count was known. */
  #wantsLast = false;

  /** @type {View["keys"]} */
  keys = [
    [["←", "→"], "The previous or the next solution"],
    [["Page Up", "Page Down"], "The previous or the next page"],
    [["Home", "End"], "The first or the last solution"],
    [["R"], "The next rotation or reflection"],
    [["←", "↑", "→", "↓", "Enter"], "Once Tab has reached the board: go to a square, and use the tool on it"],
  ];

  shortcuts = {
    ArrowLeft: () => this.#goTo(this.#wanted - 1),
    ArrowRight: () => this.#goTo(this.#wanted + 1),
    PageUp: () => this.#goTo((pageOf(this.#wanted) - 1) * PAGE + 1),
    PageDown: () => this.#goTo((pageOf(this.#wanted) + 1) * PAGE + 1),
    Home: () => this.#goTo(1),
    End: () => this.#goToLast(),
    R: () => this.#setTurn(Object.keys(TURNS).indexOf(this.#turn) + 1),
  };

  /** @param {About} about */
  constructor(about) {
    this.#maxSize = about.limits.size;
    element("solutions-board").append(this.#picture.element);
    makePointable(element("solutions-board"), this.#picture, () => this.#show());
    onClick("solutions-all", () => this.#browse(false));
    onClick("solutions-distinct", () => this.#browse(true));
    onClick("solutions-retry", () => this.#browse(this.#unique, this.#number));
    onClick("solutions-previous", this.shortcuts.ArrowLeft);
    onClick("solutions-next", this.shortcuts.ArrowRight);
    onClick("solutions-earlier", this.shortcuts.PageUp);
    onClick("solutions-later", this.shortcuts.PageDown);
  }

  /** @param {URLSearchParams} address */
  open(address) {
    const [position, unique] = [positionIn(address, this.#maxSize), numberIn(address, "distinct", 0, [0, 1]) === 1];
    const turn = oneOf("turn", address.get("turn") ?? "identity", Object.keys(TURNS));
    const [number, [square]] = [
      numberIn(address, "number", 1, [1, MAX_NUMBER]),
      squaresIn(address, "square", position.board.n),
    ];
    this.#isOpen = true;
    game.open(position);
    pin(square);
    offerTools(TOOLS, address.get("tool"), () => this.#show());
    // A turned solution does not fit the regions.
    this.#browse(unique, number, position.board.regions ? "identity" : turn);
  }

  refresh() {
    this.#browse(this.#unique);
  }

  close() {
    this.#isOpen = false;
    this.#counting.cancel();
    this.#loading.cancel();
  }

  fields() {
    const place = { number: this.#number, turn: this.#turn === "identity" ? "" : this.#turn };
    const pointing = { tool: toolField(), square: squaresField(pinnedSquares(), game.board.n) };
    return {
      view: "solutions",
      ...positionFields(game.position),
      distinct: this.#unique ? 1 : "",
      ...(areAlike(this.#position, game.position) && place),
      ...(this.#isOpen && pointing),
    };
  }

  get #last() {
    return Math.min(MAX_NUMBER, Number(this.#total ?? MAX_NUMBER));
  }

  #sayLast() {
    notify(`There ${this.#last === 1 ? "is" : "are"} only ${counted(this.#last, "solution")} here.`, { isBrief: true });
  }

  /** @param {boolean} unique */
  async #browse(unique, number = 1, turn = "identity") {
    this.#loading.cancel();
    [this.#position, this.#unique, this.#number] = [game.position, unique, number];
    [this.#total, this.#pages, this.#failures] = [undefined, new Map(), { page: "", total: "" }];
    input(unique ? "solutions-distinct" : "solutions-all").checked = true;
    this.#goTo(number, turn);
    const total = await this.#counting.run((work) => countSolutions(game.board, unique, work));
    if (total !== undefined) this.#setTotal(total);
  }

  /** @param {string | null} total */
  #setTotal(total) {
    this.#total = total;
    if (this.#wantsLast) return this.#goToLast();
    if (this.#wanted <= Math.max(1, this.#last)) return this.#show();
    this.#sayLast();
    this.#goTo(this.#last);
  }

  #goToLast() {
    this.#wantsLast = this.#total === undefined;
    if (this.#total) this.#goTo(this.#last);
    else this.#show();
  }

  /** @param {number} index */
  #setTurn(index) {
    if (game.board.regions) return;
    this.#turn = Object.keys(TURNS)[index] ?? "identity";
    this.#show();
  }

  /** @param {number} wanted */
  async #goTo(wanted, turn = "identity") {
    const number = Math.max(1, Math.min(wanted, this.#last));
    const page = pageOf(number);
    const isOnItsWay = this.#loading.isRunning && page === pageOf(this.#wanted);
    [this.#wanted, this.#turn, this.#wantsLast] = [number, turn, false];
    if (isOnItsWay) return this.#show();
    this.#loading.cancel();
    if (!this.#pages.has(page)) {
      const request = { board: game.board, unique: this.#unique, from: page * PAGE + 1, count: PAGE };
      const coming = this.#loading.run((work) => ask("solutions", request, work));
      this.#show();
      const reply = await coming;
      if (!reply) return;
      if (this.#pages.size === MAX_PAGES) this.#pages.clear();
      this.#pages.set(page, reply.solutions);
      this.#isInOrder = reply.in_order;
    }
    this.#number = this.#wanted;
    this.#show();
  }

  #show() {
    if (!this.#isOpen) return;
    const [{ board }, number, square] = [game, this.#number, pointedAt()];
    const page = this.#pages.get(pageOf(number));
    const solution = page?.[(number - 1) % PAGE];
    const queens = solution
      ? byRow(solution.images.find(({ turn }) => turn === this.#turn)?.columns ?? [])
      : board.queens;
    // A turned solution need not fit the board's own constraints, so they are not drawn under it.
    const under = solution && this.#turn !== "identity" ? withNoClues(cleared(board)) : game.position;
    const pieces = queens.map((at) => ({ square: at, kinds: includes(under.board.queens, at) ? ["fixed"] : [] }));
    const { marks = [], rays = [], text = "" } = square ? attacksOn(square, queens, board) : {};
    this.#picture.draw(sceneOf(under.board, { queens: pieces, marks, rays }));

    const [title, detail] = this.#words(solution, page !== undefined);
    setText(element("solutions-title"), title);
    setText(element("solutions-symmetry"), text || detail);
    const played = positionFields({ ...under, board: { ...under.board, queens } });
    setAttributes(element("solutions-play"), { href: linkTo({ view: "play", ...played }) });
    this.#showNumber(this.#wanted);
    element("solutions-retry").hidden = page !== undefined || this.#loading.isRunning;
    enable("solutions-previous", this.#wanted > 1);
    enable("solutions-next", this.#wanted < this.#last);
    enable("solutions-earlier", pageOf(this.#wanted) > 0);
    enable("solutions-later", pageOf(this.#wanted) < pageOf(this.#last));
    element("solutions-sheet").hidden = !solution;
    element("solutions-turns").hidden = !solution || board.regions !== undefined;
    if (page && solution) {
      showSheet(page, solution, this.#turn, {
        turn: (index) => this.#setTurn(index),
        solution: (index) => this.#goTo(pageOf(this.#number) * PAGE + 1 + index),
      });
    }
    remember(this.fields());
  }

  /**
   * @param {Solution | undefined} solution
   * @param {boolean} isLoaded
   * @returns {[string, string]}
   */
  #words(solution, isLoaded) {
    const [noun, { n, queens }] = [
      `${this.#unique ? "Distinct solution" : "Solution"} ${grouped(this.#number)}`,
      game.board,
    ];
    const { page, total } = this.#failures;
    if (!isLoaded) return [noun, this.#loading.isRunning ? "" : sentence(`It was not found: ${page}`)];
    if (!solution && this.#number > 1) return [noun, "There are not that many."];
    if (!solution) return ["No solution", `There is no way to complete this board with ${counted(n, "queen")}.`];
    const facts = [
      queens.length > 0 && `These keep the ${counted(queens.length, "queen")} on your board.`,
      this.#turn !== "identity" && `Shown ${TURNS[this.#turn]?.[1]}.`,
      !game.board.regions && SYMMETRIES[solution.symmetry]?.[1],
      this.#total === null && `The total is not known: ${total || "there are too many to count here"}.`,
      !this.#isInOrder && "They are in the order found, since the first by columns is out of reach.",
    ];
    return [this.#total ? `${noun} of ${grouped(this.#total)}` : noun, facts.filter(Boolean).join(" ")];
  }
}
