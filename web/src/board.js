// Draws a board, large or as a thumbnail. A square is 100 units wide.

/** @import { Board, Mark, Ray, Scene, Square } from "./types.js" */
import { setAttributes, setText, showEach, svg } from "./dom.js";
import { allSquares, excludedSquares, forbidden, key, keys, letters, nameOf, oneTo } from "./squares.js";
import { tiles } from "./tiles.js";

/** On a larger board, the chess names in the corners would be too small to read. */
const MAX_NAMED_SIZE = 16;

/** The margin for row and column numbers, as a share of the board. board.css allows the same. */
const MARGIN = 1 / 25;

/** As a share of the font's size. */
const GLYPH_WIDTH = 0.6;

/** @param {Square} square */
const corner = ([row, column]) => `${(column - 1) * 100} ${(row - 1) * 100}`;

/**
 * A path that draws the same figure in each square, from its top left corner.
 * @param {Square[]} squares
 * @param {string} figure
 */
const inEach = (squares, figure) => squares.map((square) => `M${corner(square)}${figure}`).join("");

const WHOLE = "h100v100h-100z";
const DOT = "m50 50h0";
const CROSS = "m33 33l34 34m0-34l-34 34";
const SMALL_CROSS = "m39 39l22 22m0-22l-22 22";
const HATCHING = "m0 50l50-50m50 0l-100 100m50 0l50-50";
const OUTLINE = "m10 3h80a7 7 0 0 1 7 7v80a7 7 0 0 1-7 7h-80a7 7 0 0 1-7-7v-80a7 7 0 0 1 7-7z";
const DISC = "m38 50a12 12 0 1 0 24 0a12 12 0 1 0-24 0z";
const RING = "m39 50a11 11 0 1 0 22 0a11 11 0 1 0-22 0z";
const BOX = "m14 18h72v64h-72z";

/** @param {Square[]} squares */
export const dotsOn = (squares) => inEach(squares, DOT);

/** @type {Record<Mark["kind"], string>} */
const FIGURES = { focus: OUTLINE, clash: OUTLINE, vacated: OUTLINE, cross: CROSS, option: DISC, ghost: "" };

/** @param {number} n The bottom left square is dark. */
function chequers(n) {
  const stripes = oneTo(n).map(
    (index) =>
      (index % 2 === 1 ? `M${(index - 1) * 100} 0h100V${n * 100}h-100z` : "") +
      ((n - index) % 2 === 1 ? `M0 ${(index - 1) * 100}v100H${n * 100}v-100z` : ""),
  );
  return [
    svg("rect", { class: "light-squares", width: n * 100, height: n * 100 }),
    svg("path", { class: "dark-squares", "fill-rule": "evenodd", d: stripes.join("") }),
  ];
}

/** @param {number} n */
function coordinates(n) {
  const [inset, every] = [-n * 100 * MARGIN * 0.58, n > 48 ? 4 : n > 24 ? 2 : 1];
  const numbers = oneTo(n)
    .filter((index) => index % every === 0)
    .flatMap((index) => [
      svg("text", { x: index * 100 - 50, y: inset }, String(index)),
      svg("text", { x: inset, y: index * 100 - 50 }, String(index)),
    ]);
  const small = 4 + 1.4 * n;
  const names = oneTo(n <= MAX_NAMED_SIZE ? n : 0).flatMap((index) => [
    svg("text", { x: (index - 1) * 100 + 0.7 * small, y: n * 100 - 0.8 * small }, letters(index)),
    svg("text", { x: n * 100 - 0.85 * small, y: (index - 1) * 100 + 0.8 * small }, String(n + 1 - index)),
  ]);
  return [svg("g", { "font-size": n * 2.2 }, ...numbers), svg("g", { class: "names", "font-size": small }, ...names)];
}

/**
 * @param {Board} board
 * @param {boolean} marksAll
 */
function backdrop(board, marksAll) {
  return [
    ...(board.regions ? tiles(board.regions, marksAll) : chequers(board.n)),
    ...coordinates(board.n),
    svg("path", { class: "hatching", d: inEach(excludedSquares(board), HATCHING) }),
    svg("path", { class: "blocked-squares", d: inEach(board.blocked, WHOLE) }),
    svg("path", { class: "crosses", d: inEach(board.blocked, CROSS) }),
  ];
}

/** @param {Ray} ray It stops short of the centres, where the pieces are. */
function rayPath({ from, to, kind }) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const scale = (kind === "reach" || kind === "cut" ? 0 : 0.28) / (Math.hypot(down, across) || 1);
  const [x, y] = [from[1] - 0.5 + across * scale, from[0] - 0.5 + down * scale];
  return `M${x * 100} ${y * 100}l${across * (1 - 2 * scale) * 100} ${down * (1 - 2 * scale) * 100}`;
}

/**
 * @param {Mark["kind"]} kind
 * @param {Square[]} squares
 * @returns {Mark[]}
 */
export const marked = (kind, ...squares) => squares.map((square) => ({ square, kind }));

/**
 * @param {Board} board
 * @param {Partial<Scene>} parts
 * @returns {Scene}
 */
export function sceneOf(board, parts) {
  return { board, queens: [], shaded: [], bands: [], marks: [], rays: [], numbers: [], isSolved: false, ...parts };
}

export class BoardPicture {
  #backdrop = svg("g");
  #shade = svg("path", { class: "shade" });
  #dots = svg("path", { class: "dots" });
  #rings = svg("path", { class: "rings" });
  #bands = svg("path", { class: "bands" });
  #boxes = svg("path", { class: "boxes" });
  #faults = svg("path", { class: "faults" });
  #crosses = svg("path", { class: "pencil-crosses" });
  #veil = svg("path", { class: "veil" });
  #frame = svg("rect", { class: "frame" });
  #marks = svg("g");
  #rays = svg("g");
  #numbers = svg("g", { class: "numbers" });
  #queens = svg("g");
  #ghosts = svg("g");
  /** @type {Board | undefined} */
  #board;
  #marksAll = false;
  #forbidden = new Set();

  element = svg("svg", { class: "board", role: "img" });

  constructor() {
    const below = [this.#backdrop, this.#shade, this.#bands, this.#dots, this.#rings, this.#boxes, this.#frame];
    const pencilled = [this.#faults, this.#crosses, this.#veil];
    this.element.append(...below, ...pencilled, this.#marks, this.#rays, this.#numbers, this.#ghosts, this.#queens);
  }

  /** Of the board that is drawn. */
  get size() {
    return this.#board?.n ?? 0;
  }

  /** @param {Scene} scene */
  draw({ board, queens, shaded, domains, bands, marks, rays, numbers, isSolved, marksAll = false, ...pencilled }) {
    if (board !== this.#board || marksAll !== this.#marksAll) this.#setBoard(board, marksAll);
    this.#drawPencilled(pencilled);
    const names = queens.map(({ square }) => nameOf(square, board.n)).join(", ");
    const label = `The ${board.n} by ${board.n} board, ${names ? `with queens on ${names}` : "with no queen"}`;
    setAttributes(this.element, { "aria-label": label });
    this.element.classList.toggle("solved", isSolved);

    const dimmed = shaded.filter((square) => !this.#forbidden.has(key(square)));
    const used = new Set([...marks, ...numbers].map(({ square }) => key(square)));
    /** @param {Square[]} squares */
    const unused = (squares) => squares.filter((square) => !used.has(key(square)));
    const side = board.n * 100;
    const band = bands.map(({ row, column = 1 }) =>
      row ? `M0 ${(row - 1) * 100}h${side}v100H0z` : `M${(column - 1) * 100} 0v${side}h100V0z`,
    );
    setAttributes(this.#shade, { d: inEach(dimmed, WHOLE) });
    setAttributes(this.#dots, { d: domains ? "" : dotsOn(unused(dimmed)) });
    setAttributes(this.#rings, { d: inEach(unused(domains ?? []), RING) });
    setAttributes(this.#bands, { d: band.join("") });

    const path = () => svg("path");
    const figures = marks.filter(({ kind }) => kind !== "ghost");
    showEach(this.#marks, figures, path, (shown, { square, kind }) =>
      setAttributes(shown, { class: `mark ${kind}`, d: inEach([square], FIGURES[kind]) }),
    );
    showEach(this.#rays, rays, path, (shown, ray) =>
      setAttributes(shown, { class: `ray ${ray.kind}`, d: rayPath(ray) }),
    );
    const crossed = keys(marks.filter(({ kind }) => kind === "cross" || kind === "ghost").map(({ square }) => square));
    this.#drawNumbers(numbers.filter(({ square }) => !crossed.has(key(square))));
    this.#drawQueens(queens, marks);
  }

  /** @param {Partial<Scene>} scene */
  #drawPencilled({ crosses = [], faults = [], lit = [] }) {
    const bright = keys(lit);
    const dim = lit.length > 0 ? allSquares(this.size).filter((square) => !bright.has(key(square))) : [];
    setAttributes(this.#crosses, { d: inEach(crosses, SMALL_CROSS) });
    setAttributes(this.#faults, { d: inEach(faults, HATCHING) });
    setAttributes(this.#veil, { d: inEach(dim, WHOLE) });
  }

  /** @param {Scene["numbers"]} numbers */
  #drawNumbers(numbers) {
    const longest = numbers.reduce((most, { text }) => Math.max(most, text.length), 1);
    const size = Math.min(this.size > MAX_NAMED_SIZE ? 60 : 34, Math.round(120 / longest));
    setAttributes(this.#numbers, { "font-size": size });
    setAttributes(this.#rays, { "stroke-opacity": numbers.length > 0 ? 0.45 : undefined });
    const boxed = numbers.filter(({ kind }) => kind === "least").map(({ square }) => square);
    setAttributes(this.#boxes, { d: inEach(boxed, BOX) });

    // There may be a thousand, and a step may change them all: so a row's are one element, placed glyph by glyph.
    /** @type {Map<string, { kind: string, y: number, places: number[], glyphs: string }>} */
    const runs = new Map();
    for (const { square, text, kind } of numbers) {
      const name = `${kind} ${square[0]}`;
      const run = runs.get(name) ?? { kind, y: square[0] * 100 - 50, places: [], glyphs: "" };
      const left = square[1] * 100 - 50 - (GLYPH_WIDTH * size * (text.length - 1)) / 2;
      for (let glyph = 0; glyph < text.length; glyph++) run.places.push(Math.round(left + GLYPH_WIDTH * size * glyph));
      run.glyphs += text;
      runs.set(name, run);
    }
    const create = () => svg("text");
    showEach(this.#numbers, [...runs.values()], create, (shown, { kind, y, places, glyphs }) => {
      setAttributes(shown, { class: kind, x: places.join(" "), y });
      setText(shown, glyphs);
    });
  }

  /**
   * @param {Scene["queens"]} queens
   * @param {Mark[]} marks
   */
  #drawQueens(queens, marks) {
    const piece = () => svg("g", {}, svg("circle", { cx: 50, cy: 50, r: 45 }), svg("use", { href: "#queen" }));
    showEach(this.#queens, queens, piece, (shown, { square, kinds }) =>
      setAttributes(shown, { class: ["queen", ...kinds].join(" "), transform: `translate(${corner(square)})` }),
    );
    const ghosts = marks.filter(({ kind }) => kind === "ghost");
    const ghost = () => svg("use", { class: "mark ghost", href: "#queen" });
    showEach(this.#ghosts, ghosts, ghost, (shown, { square }) =>
      setAttributes(shown, { transform: `translate(${corner(square)})` }),
    );
  }

  /**
   * @param {Board} board
   * @param {boolean} marksAll
   */
  #setBoard(board, marksAll) {
    const [side, margin] = [board.n * 100, board.n * 100 * MARGIN];
    [this.#board, this.#marksAll] = [board, marksAll];
    for (const name of ["with-regions", "on-white"]) this.element.classList.toggle(name, board.regions !== undefined);
    this.#forbidden = forbidden(board);
    setAttributes(this.element, { viewBox: `${-margin} ${-margin} ${side + margin} ${side + margin}` });
    setAttributes(this.#frame, { width: side, height: side });
    this.#backdrop.replaceChildren(...backdrop(board, marksAll));
  }

  /**
   * The square under a pointer, which may be off the board.
   * @param {MouseEvent} event
   * @returns {Square}
   */
  squareAt({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    /** @param {number} offset */
    const index = (offset) => Math.floor(((offset / width) * (1 + MARGIN) - MARGIN) * this.size) + 1;
    return [index(clientY - top), index(clientX - left)];
  }
}

/**
 * @param {number} n
 * @param {SVGElement[]} parts
 */
export function smallBoard(n, ...parts) {
  const frame = { class: "thumbnail", viewBox: `0 0 ${n * 100} ${n * 100}`, "data-size": n, "aria-hidden": true };
  return svg("svg", frame, ...chequers(n), ...parts);
}

/**
 * Shows a small board and a caption in `holder`, using again any that it has.
 * @param {Element} holder
 * @param {Square[]} queens One for each row.
 * @param {string} caption
 */
export function showThumbnail(holder, queens, caption) {
  if (holder.firstElementChild?.getAttribute("data-size") !== String(queens.length)) {
    holder.replaceChildren(smallBoard(queens.length, svg("path", { class: "pieces" })), "");
  }
  const pieces = holder.firstElementChild?.lastElementChild;
  if (pieces) setAttributes(pieces, { d: dotsOn(queens) });
  if (holder.lastChild && holder.lastChild.nodeValue !== caption) holder.lastChild.nodeValue = caption;
}
