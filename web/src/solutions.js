// Solutions: a board's solutions by number, a page of them at a time.

/** @import { About, Board, Solution, View } from "./types.js" */
import { boardFields, boardIn, linkTo, numberIn, oneOf, remember } from "./address.js";
import { ask } from "./api.js";
import { BoardPicture, sceneOf, showThumbnail } from "./board.js";
import { element, enable, html, input, onClick, onNumber, setAttributes, setText, showEach } from "./dom.js";
import { byRow, emptyBoard, includes, isEmpty } from "./squares.js";
import { notify, Task } from "./status.js";
import { counted, grouped } from "./words.js";

const PAGE = 24;
const MAX_PAGES = 20;
const MAX_NUMBER = 1e15;

/** @type {Record<string, [string, string]>} A caption, and what it means. */
const TURNS = {
  identity: ["as it is", "as it is"],
  "rotate-90": ["turn 90°", "turned 90° clockwise"],
  "rotate-180": ["turn 180°", "turned 180°"],
  "rotate-270": ["turn 270°", "turned 270° clockwise"],
  "flip-left-right": ["flip ↔", "flipped left to right"],
  "flip-top-bottom": ["flip ↕", "flipped top to bottom"],
  transpose: ["flip \\", "flipped in the diagonal from the top left"],
  "anti-transpose": ["flip /", "flipped in the diagonal from the top right"],
};

/** @type {Record<string, [string, string]>} A badge, and a sentence. */
const SYMMETRIES = {
  none: ["", "No symmetry: its eight rotations and reflections all differ."],
  "half-turn": ["½", "Half-turn symmetry: it is the same upside down, so only four of its eight images differ."],
  "quarter-turn": [
    "¼",
    "Quarter-turn symmetry: every turn leaves it the same, so only two of its eight images differ.",
  ],
  full: ["", "Every rotation and reflection leaves it the same."],
};

/** @param {number} number */
const pageOf = (number) => Math.floor((number - 1) / PAGE);

/** @implements {View} */
export class SolutionsView {
  #maxSize;
  #picture = new BoardPicture();
  #board = emptyBoard(8);
  #unique = false;
  #number = 1;
  /** The number that will be shown when its page has come. */
  #wanted = 1;
  #turn = "identity";
  /** @type {string | null | undefined} Null if it can't be counted here, and undefined until that is known. */
  #total;
  /** @type {Map<number, Solution[]>} */
  #pages = new Map();
  #counting = new Task("Counting the solutions…", () => this.#setTotal(null));
  #loading = new Task("Finding that solution…", () => {
    this.#wanted = this.#number;
    this.#show();
  });

  /** @type {View["keys"]} */
  keys = [
    [["←", "→"], "The previous or the next solution"],
    [["Page Up", "Page Down"], "The previous or the next page"],
    [["Home", "End"], "The first or the last solution"],
    [["R"], "The next rotation or reflection"],
  ];

  shortcuts = {
    ArrowLeft: () => this.#goTo(this.#wanted - 1),
    ArrowRight: () => this.#goTo(this.#wanted + 1),
    PageUp: () => this.#goTo((pageOf(this.#wanted) - 1) * PAGE + 1),
    PageDown: () => this.#goTo((pageOf(this.#wanted) + 1) * PAGE + 1),
    Home: () => this.#goTo(1),
    End: () => this.#total && this.#goTo(this.#last),
    R: () => this.#setTurn(Object.keys(TURNS).indexOf(this.#turn) + 1),
  };

  /** @param {About} about */
  constructor(about) {
    this.#maxSize = about.limits.size;
    element("solutions-board").append(this.#picture.element);
    input("solutions-size").max = String(this.#maxSize);
    onNumber("solutions-size", (n) => this.#browse(emptyBoard(n), this.#unique));
    onClick("solutions-all", () => this.#browse(this.#board, false));
    onClick("solutions-distinct", () => this.#browse(this.#board, true));
    onClick("solutions-clear", () => {
      this.#browse(emptyBoard(this.#board.n), this.#unique);
      input("solutions-size").focus();
    });
    onClick("solutions-retry", () => this.#browse(this.#board, this.#unique, this.#number));
    onClick("solutions-previous", this.shortcuts.ArrowLeft);
    onClick("solutions-next", this.shortcuts.ArrowRight);
    onClick("solutions-earlier", this.shortcuts.PageUp);
    onClick("solutions-later", this.shortcuts.PageDown);
    onNumber("solutions-number", (number) => {
      if (number > this.#last) this.#sayLast();
      this.#goTo(number);
    });
  }

  /** @param {URLSearchParams} address */
  open(address) {
    const [board, unique] = [boardIn(address, this.#maxSize), numberIn(address, "distinct", 0, [0, 1]) === 1];
    const turn = oneOf("turn", address.get("turn") ?? "identity", Object.keys(TURNS));
    this.#browse(board, unique, numberIn(address, "number", 1, [1, MAX_NUMBER]), turn);
  }

  close() {
    this.#counting.cancel();
    this.#loading.cancel();
  }

  fields() {
    const shown = { number: this.#number, turn: this.#turn === "identity" ? "" : this.#turn };
    return { view: "solutions", ...boardFields(this.#board), distinct: this.#unique ? 1 : "", ...shown };
  }

  get #last() {
    return Math.min(MAX_NUMBER, Number(this.#total ?? MAX_NUMBER));
  }

  #sayLast() {
    notify(`There ${this.#last === 1 ? "is" : "are"} only ${counted(this.#last, "solution")} here.`, { isBrief: true });
  }

  /**
   * @param {Board} board
   * @param {boolean} unique
   */
  async #browse(board, unique, number = 1, turn = "identity") {
    this.close();
    [this.#board, this.#unique, this.#number, this.#turn] = [board, unique, number, turn];
    [this.#total, this.#pages] = [undefined, new Map()];
    input("solutions-size").valueAsNumber = board.n;
    input(unique ? "solutions-distinct" : "solutions-all").checked = true;
    element("solutions-clear").hidden = isEmpty(board);
    this.#goTo(number, turn);
    this.#show();
    const reply = await this.#counting.run((work) => ask("count", { board, unique }, work));
    if (reply) this.#setTotal(reply.solutions);
  }

  /** @param {string | null} total */
  #setTotal(total) {
    this.#total = total;
    if (this.#wanted <= Math.max(1, this.#last)) return this.#show();
    this.#sayLast();
    this.#goTo(this.#last);
  }

  /** @param {number} index */
  #setTurn(index) {
    this.#turn = Object.keys(TURNS)[index] ?? "identity";
    this.#show();
  }

  /** @param {number} wanted */
  async #goTo(wanted, turn = "identity") {
    const number = Math.max(1, Math.min(wanted, this.#last));
    const page = pageOf(number);
    const isOnItsWay = this.#loading.isRunning && page === pageOf(this.#wanted);
    this.#wanted = number;
    if (isOnItsWay) return;
    this.#loading.cancel();
    if (!this.#pages.has(page)) {
      const request = { board: this.#board, unique: this.#unique, from: page * PAGE + 1, count: PAGE };
      const reply = await this.#loading.run((work) => ask("solutions", request, work));
      if (!reply) return;
      if (this.#pages.size === MAX_PAGES) this.#pages.clear();
      this.#pages.set(page, reply.solutions);
    }
    [this.#number, this.#turn] = [this.#wanted, turn];
    this.#show();
  }

  #show() {
    const [board, number] = [this.#board, this.#number];
    const page = this.#pages.get(pageOf(number));
    const solution = page?.[(number - 1) % PAGE];
    const queens = byRow(solution?.images.find(({ turn }) => turn === this.#turn)?.columns ?? []);
    // A turned solution need not fit the board's own constraints, so they are not drawn under it.
    const under = solution && this.#turn !== "identity" ? emptyBoard(board.n) : board;
    const pieces = (solution ? queens : board.queens).map((square) => ({
      square,
      kinds: includes(under.queens, square) ? ["fixed"] : [],
    }));
    this.#picture.draw(sceneOf(under, { queens: pieces }));

    const [title, detail] = this.#words(solution, page !== undefined);
    setText(element("solutions-title"), title);
    setText(element("solutions-symmetry"), detail);
    setAttributes(element("solutions-play"), { href: linkTo({ view: "play", ...boardFields({ ...under, queens }) }) });
    const field = input("solutions-number");
    if (document.activeElement !== field || field.valueAsNumber > this.#last) field.valueAsNumber = this.#wanted;
    element("solutions-retry").hidden = page !== undefined || this.#loading.isRunning;
    enable("solutions-previous", number > 1);
    enable("solutions-next", number < this.#last);
    enable("solutions-earlier", pageOf(number) > 0);
    enable("solutions-later", pageOf(number) < pageOf(this.#last));
    for (const id of ["solutions-turns", "solutions-sheet"]) element(id).hidden = !solution;
    if (page && solution) this.#showThumbnails(page, solution);
    remember(this.fields());
  }

  /**
   * @param {Solution | undefined} solution
   * @param {boolean} isLoaded
   * @returns {[string, string]}
   */
  #words(solution, isLoaded) {
    const [noun, { n }] = [`${this.#unique ? "Distinct solution" : "Solution"} ${grouped(this.#number)}`, this.#board];
    if (!isLoaded) return [noun, this.#loading.isRunning ? "" : "The search for it was cancelled, or ran out of time."];
    if (!solution && this.#number > 1) return [noun, "There are not that many."];
    if (!solution) return ["No solution", `There is no way to complete this board with ${counted(n, "queen")}.`];
    const turned = this.#turn === "identity" ? "" : `Shown ${TURNS[this.#turn]?.[1]}. `;
    const uncounted = this.#total === null ? " The total is not known." : "";
    const title = this.#total ? `${noun} of ${grouped(this.#total)}` : noun;
    return [title, turned + (SYMMETRIES[solution.symmetry]?.[1] ?? "") + uncounted];
  }

  /**
   * @param {Solution[]} page
   * @param {Solution} solution
   */
  #showThumbnails(page, solution) {
    /** @param {(index: number) => void} choose */
    const button = (choose) => () => {
      const made = html("button", { type: "button" });
      made.addEventListener("click", () => choose([...(made.parentElement?.children ?? [])].indexOf(made)));
      return made;
    };
    const imageButton = button((index) => this.#setTurn(index));
    showEach(element("solutions-images"), solution.images, imageButton, (shown, { turn, columns }) => {
      const [caption, meaning] = TURNS[turn] ?? [turn, turn];
      const isSame = turn !== "identity" && columns.join() === solution.columns.join();
      setAttributes(shown, { "aria-pressed": turn === this.#turn, title: meaning, class: isSame ? "symmetric" : "" });
      showThumbnail(shown, byRow(columns), isSame ? `${caption} (same)` : caption);
    });

    const pageButton = button((index) => this.#goTo(pageOf(this.#number) * PAGE + 1 + index));
    showEach(element("solutions-page"), page, pageButton, (shown, { number, columns, symmetry }) => {
      const badge = SYMMETRIES[symmetry]?.[0];
      const title = `Solution ${grouped(number)}${badge ? `, with ${symmetry} symmetry` : ""}`;
      setAttributes(shown, { "aria-pressed": number === solution.number, title, class: badge ? "symmetric" : "" });
      showThumbnail(shown, byRow(columns), grouped(number) + (badge ? ` · ${badge} turn` : ""));
    });
    const [first, last] = [page[0], page.at(-1)].map((one) => grouped(one?.number ?? 0));
    setText(element("solutions-range"), first === last ? `Number ${first}` : `Numbers ${first} to ${last}`);
  }
}
