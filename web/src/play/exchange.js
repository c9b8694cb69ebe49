// Boards in and out: paste, copy and download.

/** @import { About, Board, Replies } from "../types.js" */
import { ask, write } from "../api.js";
import { copy } from "../clipboard.js";
import {
  dialog,
  download,
  element,
  html,
  input,
  onClick,
  onSubmit,
  openDialog,
  select,
  setText,
  textarea,
} from "../dom.js";
import { game } from "../game.js";
import { regionsField, remarked } from "../regions.js";
import { isPlain, nameOfRules } from "../rules.js";
import { causeOf, notify, Task } from "../status.js";
import { sentence } from "../words.js";

/** @type {Record<string, string>} Any other format is saved as plain text. */
const EXTENSIONS = {
  tikz: "tex",
  json: "json",
  csv: "csv",
  prolog: "pl",
  fen: "fen",
  asp: "lp",
  essence: "param",
  svg: "svg",
  png: "png",
  dimacs: "cnf",
  minizinc: "mzn",
};

/** @typedef {(reading: Replies["read"]) => void} Receiver It throws if it has no use for the board. */

/** @type {Map<string, Receiver>} By view. */
const receivers = new Map();

const receiver = () => receivers.get(document.body.dataset.view ?? "");

/**
 * @param {About} about
 * @param {string} view It has a button for this.
 * @param {Receiver} onRead
 */
export function acceptPastes(about, view, onRead) {
  if (receivers.size === 0) wirePaste(about);
  receivers.set(view, onRead);
}

/**
 * Regions take the page's own marks. In Play, a text that can't name its rules takes those that are chosen.
 * @param {Replies["read"]} reading
 * @param {string} text
 * @returns {Replies["read"]}
 */
function withRules({ board, format, notes }, text) {
  if (board.regions) {
    const regions = remarked(board.regions);
    const isKept = regionsField(regions) === regionsField(board.regions)?.replaceAll(" ", ".");
    const note = isKept ? [] : ["its regions have the page’s own marks and colours here"];
    return { board: { ...board, regions }, format, notes: [...notes, ...note] };
  }
  const { n, torus, superqueens, regions } = game.board;
  const isStated = !isPlain(board) || format === "json" || /#(view|n)=/.test(text);
  if (isPlain(game.board) || document.body.dataset.view !== "play") return { board, format, notes };
  if (isStated || (regions && n !== board.n)) {
    return { board, format, notes: [...notes, `its rules are those of ${nameOfRules(board)}`] };
  }
  const note = `the text names no rules, so they stay those of ${nameOfRules(game.board)}`;
  return { board: { ...board, torus, superqueens, regions }, format, notes: [...notes, note] };
}

/** @param {About} about */
function wirePaste(about) {
  const [box, text, error] = [dialog("paste"), textarea("paste-text"), element("paste-error")];
  const readable = about.formats.filter((name) => name !== "png");
  select("paste-from").append(...readable.map((name) => html("option", {}, name)));

  /** @type {AbortSignal | undefined} Ends a reading when the dialog closes. */
  let signal;
  const read = async () => {
    const work = { signal: box.open ? signal : undefined };
    const [size, base] = [input("paste-size").value, select("paste-base").value];
    const request = {
      text: text.value,
      from: select("paste-from").value || undefined,
      size: size ? Number(size) : undefined,
      base: base ? Number(base) : undefined,
      by: select("paste-by").value || undefined,
      queen_mark: [...input("paste-mark").value.trim()][0],
      blocked_mark: [...input("paste-blocked").value.trim()][0],
      ignore: input("paste-ignore").value || undefined,
    };
    try {
      if (request.text.length > about.limits.body) throw new Error(`the text is over ${about.limits.body >> 10} KiB`);
      let reading = await ask("read", request, work);
      // A few squares, with nothing to show the size, are most likely meant for the board in view.
      const { n, queens } = reading.board;
      if (!size && queens.length < n && n < game.board.n && reading.notes.some((note) => note.includes("--size"))) {
        reading = await ask("read", { ...request, size: game.board.n }, work);
        reading.notes.push(`the text gives no size, so it stays ${game.board.n}; --size overrides that`);
      }
      if (work.signal && (work.signal.aborted || !box.open)) return;
      receiver()?.(withRules(reading, request.text));
      box.close();
    } catch (fault) {
      if (work.signal?.aborted) return;
      setText(error, sentence(causeOf(fault)));
      if (causeOf(fault).includes("--")) element("paste-settings").toggleAttribute("open", true);
      if (!box.open) signal = openDialog("paste");
    }
  };
  /** @param {string} pasted Each text starts with the settings at "detect". */
  const begin = (pasted) => {
    text.form?.reset();
    text.value = pasted;
    text.placeholder = document.body.dataset.view === "regions" ? "AABB\nACCB\nCCCB\nCDDD" : "2 4 1 3";
    element("paste-settings").toggleAttribute("open", false);
    setText(error, "");
  };

  onSubmit("paste-form", read);
  onClick("paste-cancel", () => box.close());
  const offer = () => {
    // The last text stays, so that a misreading can be put right.
    begin(text.value);
    signal = openDialog("paste");
    text.select();
  };
  for (const id of ["play-paste", "regions-paste"]) onClick(id, offer);
  addEventListener("paste", ({ clipboardData }) => {
    // Not by the event's target: in Firefox that is where the selection was left, even in a closed dialog.
    const isForField = document.querySelector("dialog[open], input:is([type=number], [type=text]):focus");
    const pasted = clipboardData?.getData("text");
    if (isForField || !pasted || !receiver()) return;
    begin(pasted);
    read();
  });
}

/**
 * @param {About} about
 * @param {() => Board} currentBoard
 */
export function wireSaving(about, currentBoard) {
  const [formats, writing] = [select("play-format"), new Task("Writing the board…")];
  formats.append(...about.formats.map((name) => html("option", {}, name)));

  /** @param {(file: Promise<Blob | undefined>, name: string) => Promise<string>} deliver It gives what to tell the user. */
  const save = async (deliver) => {
    const [board, format] = [currentBoard(), formats.value];
    const writes = writing.run((work) => write(board, format, work));
    const file = writes.then((written) => written?.file);
    const done = await deliver(file, `queens-${board.n}.${EXTENSIONS[format] ?? "txt"}`);
    const leftOut = (await writes)?.leftOut;
    if (leftOut) notify(`${done} The ${format} format leaves out ${leftOut}; json keeps everything.`);
    else if (done) notify(done, { isBrief: true });
  };
  onClick("play-copy", () => save((file) => copy(file, formats.value === "png" ? "image/png" : "text/plain")));
  onClick("play-download", () =>
    save(async (coming, name) => {
      const file = await coming;
      if (file) download(name, file);
      return "";
    }),
  );
}
