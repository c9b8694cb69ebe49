// Painting in a puzzle from elsewhere: the palette, what is still missing, and how many solutions it has.

/** @import { Regions, Square, Verdict } from "../types.js" */
import { ask } from "../api.js";
import { element, enable, html, input, onClick, select, setText } from "../dom.js";
import { game, withNoClues } from "../game.js";
import { markOf, regionAt, regionsFrom } from "../regions.js";
import { allSquares, emptyBoard, key, keys, nameOf, oneTo } from "../squares.js";
import { Task } from "../status.js";
import { tintOf } from "../tiles.js";
import { counted } from "../words.js";

const [LEAST_SIZE, GREATEST_SIZE] = [4, 20];

/** @param {Verdict} reply */
function verdictOn(reply) {
  if (reply.verdict === "impossible") return ["No solution", "Compare each region with the original."];
  if (reply.verdict !== "completable") return ["Painted", "The search could not tell in time if it has a solution."];
  if (!reply.exact && reply.solutions === "1") return ["It has a solution", "Whether it has more is not known."];
  if (reply.solutions === "1") return ["One solution", "It is ready to play."];
  const count = `${reply.exact ? "" : "at least "}${counted(reply.solutions, "solution")}`;
  return ["Several solutions", `It has ${count}. A published puzzle has one, so compare it with the original.`];
}

/** @param {Regions} regions */
function whatIsMissing(regions) {
  const n = regions.length;
  const all = allSquares(n).map((square) => regionAt(regions, square));
  const unused = oneTo(n).filter((region) => !all.includes(region));
  return { unused: unused.map((region) => markOf(region, n)), gaps: all.filter((region) => region === 0).length };
}

export class Painter {
  /** The region that a square is given; 0 rubs it out. */
  #brush = 1;
  #size = 0;
  #checking = new Task("Looking for its solutions…", (cause) => this.#say("Painted", `It was not checked: ${cause}.`));

  constructor() {
    const sizes = oneTo(GREATEST_SIZE).slice(LEAST_SIZE - 1);
    select("paint-size").append(...sizes.map((n) => html("option", { value: n }, `${n} × ${n}`)));
    element("paint-size").addEventListener("change", () => this.#resize(Number(select("paint-size").value)));
    onClick("regions-paint", () => this.#begin([], Number(select("regions-size").value)));
    onClick("regions-edit", () => this.#begin(game.board.regions ?? [], game.board.n));
    onClick("paint-rest", () => {
      const painting = this.#painting;
      this.paint(allSquares(painting.length).filter((square) => regionAt(painting, square) === 0));
    });
    onClick("paint-cancel", () => this.#end({}, "The painting is put away. Undo brings it back."));
    onClick("paint-done", () => {
      const regions = this.#painting;
      this.#end(withNoClues({ ...emptyBoard(regions.length), regions }), "Here is your puzzle.");
    });
  }

  get #painting() {
    return game.position.painting ?? [];
  }

  /**
   * @param {Regions} from
   * @param {number} n
   */
  #begin(from, n) {
    this.#brush = 1;
    game.set({ painting: regionsFrom(n, (square) => regionAt(from, square)) }, "");
    element("regions-side").scrollTop = 0;
    input("brush-1").focus();
  }

  /**
   * @param {Partial<import("../types.js").Position>} changes
   * @param {string} news
   */
  #end(changes, news) {
    game.set({ ...changes, painting: undefined }, news);
    element("regions-side").scrollTop = 0;
    element("regions-hint").focus();
  }

  /** @param {number} n What still fits stays, from the top left. */
  #resize(n) {
    const before = this.#painting;
    game.set({ painting: regionsFrom(n, (at) => (regionAt(before, at) > n ? 0 : regionAt(before, at))) }, "");
  }

  /** @param {Square[]} squares */
  painted(squares, region = this.#brush) {
    const [before, wet] = [this.#painting, keys(squares)];
    return regionsFrom(before.length, (square) => (wet.has(key(square)) ? region : regionAt(before, square)));
  }

  /** @param {Square[]} squares */
  paint(squares, region = this.#brush) {
    const [before, [first]] = [this.#painting, squares];
    if (!first || squares.every((square) => regionAt(before, square) === region)) return;
    const what = squares.length > 1 ? counted(squares.length, "square") : nameOf(first, before.length);
    const news = region > 0 ? `Painted ${what} as ${markOf(region, before.length)}.` : `Rubbed out ${what}.`;
    game.set({ painting: this.painted(squares, region) }, news);
  }

  stop() {
    this.#checking.cancel();
  }

  /** @param {Regions} regions */
  async show(regions) {
    const [n, { unused, gaps }] = [regions.length, whatIsMissing(regions)];
    if (n !== this.#size) this.#layOut(n);
    input(`brush-${this.#brush}`).checked = true;
    select("paint-size").value = String(n);
    enable("paint-rest", gaps > 0);
    enable("paint-done", gaps + unused.length === 0);
    if (gaps + unused.length > 0) {
      const missing = unused.length > 0 ? `Not used yet: ${unused.join(", ")}. ` : "";
      const title = unused.length > 0 ? `${counted(unused.length, "region")} missing` : `All ${n} regions begun`;
      return this.#say(title, missing + (gaps > 0 ? `${counted(gaps, "square")} to paint.` : ""));
    }
    this.#say("Painted", "");
    const reply = await this.#checking.run((work) => ask("check", { board: { n, regions } }, work));
    if (reply) this.#say(...verdictOn(reply));
  }

  #say(title = "", detail = "") {
    setText(element("paint-status"), title);
    setText(element("paint-detail"), detail);
  }

  /** @param {number} n */
  #layOut(n) {
    [this.#size, this.#brush] = [n, Math.min(this.#brush, n)];
    const swatches = [...oneTo(n), 0].map((region) => {
      const name = region > 0 ? `Region ${markOf(region, n)}` : "Rub out";
      const radio = html("input", { type: "radio", name: "brush", id: `brush-${region}`, "aria-label": name });
      radio.addEventListener("change", () => {
        this.#brush = region;
      });
      return html("label", { class: tintOf(region), title: name }, radio, region > 0 ? markOf(region, n) : "⌫");
    });
    element("paint-palette").replaceChildren(...swatches);
  }
}
