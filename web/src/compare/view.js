// Compare: a race between algorithms.

/** @import { About, RaceRecord, View } from "../types.js" */
/** @import { Measure, Race } from "./table.js" */
import { listIn, numberIn, oneOf, remember, wholeNumber } from "../address.js";
import { ask } from "../api.js";
import { download, element, enable, html, input, onClick, onSubmit, select, setAttributes, setText } from "../dom.js";
import { oneTo } from "../squares.js";
import { complain, dismiss } from "../status.js";
import { counted, duration } from "../words.js";
import { fileOf, plotOf } from "./plot.js";
import { csvOf, MEASURES, tableOf } from "./table.js";

const LIMITS = [0.01, 0.1, 0.5, 1, 2, 5, 10];
const USUAL = { algorithms: "wirth,bitmask,forward-checking,min-conflicts", sizes: "4-24", limit: "0.5" };

/**
 * From text such as "4-8, 16", in rising order.
 * @param {string} text
 * @param {About["limits"]} limits
 */
function sizesIn(text, limits) {
  const tooMany = new Error(`a race takes up to ${limits.race_sizes} sizes`);
  const parts = text.replaceAll(/\s*(?:\.\.=?|–|-|to)\s*/g, "-").split(/[\s,;]+/);
  const sizes = parts.filter(Boolean).flatMap((part) => {
    const ends = part.split(/(?<=\d)-(.*)/, 2).map((end) => wholeNumber("a size", end, [1, limits.race_size]));
    const [first, last] = [Math.min(...ends), Math.max(...ends)];
    if (last - first >= limits.race_sizes) throw tooMany;
    return oneTo(last - first + 1).map((place) => first + place - 1);
  });
  if (sizes.length === 0) throw new Error("give some sizes, such as 4-16, 32, 64");
  if (new Set(sizes).size > limits.race_sizes) throw tooMany;
  return [...new Set(sizes)].sort((a, b) => a - b);
}

/** @implements {View} */
export class CompareView {
  #about;
  #boxes;
  /** @type {Race | undefined} */
  #race;
  /** @type {AbortController | undefined} */
  #running;
  #redrawing = 0;
  #table = html("section", { class: "scroller", tabindex: 0, "aria-label": "Results" });

  /** @type {View["keys"]} */
  keys = [[["Enter"], "Run the race, from any of its settings"]];
  shortcuts = { Escape: () => this.close() };

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#boxes = about.algorithms.map((algorithm) => {
      const box = html("input", { type: "checkbox" });
      const group = element(algorithm.complete ? "compare-complete" : "compare-incomplete");
      group.append(html("label", { title: algorithm.summary }, box, algorithm.name));
      return { algorithm, box };
    });
    select("compare-limit").append(...LIMITS.map((value) => html("option", { value }, duration(value))));
    select("compare-measure").append(
      ...Object.entries(MEASURES).map(([value, name]) => html("option", { value }, name)),
    );
    this.#read(new URLSearchParams());
    element("compare-table").append(this.#table);

    element("view-compare").addEventListener("input", () => this.#onInput());
    element("compare-form").addEventListener("input", () => {
      if (this.#race && !this.#running) setText(element("compare-status"), "The results are for the earlier settings.");
    });
    onSubmit("compare-form", () => (this.#running ? this.close() : this.#run()));
    onClick("compare-save-table", () => this.#race && download("queens-race.csv", csvOf(this.#race)));
    onClick("compare-save-plot", () => {
      const plot = element("compare-plot").querySelector("svg");
      if (plot) download("queens-race.svg", fileOf(plot));
    });
    new ResizeObserver(() => this.#showResults()).observe(element("compare-plot"));
  }

  /** @param {URLSearchParams} address */
  open(address) {
    this.#read(address);
    this.#onInput();
  }

  close() {
    this.#running?.abort();
  }

  fields() {
    return {
      view: "compare",
      algorithms: this.#chosen.join(",") || "none",
      sizes: input("compare-sizes").value,
      limit: select("compare-limit").value,
      all: this.#wantsAll ? 1 : "",
      seed: input("compare-seed").validity.valid ? input("compare-seed").valueAsNumber : "",
      measure: select("compare-measure").value,
    };
  }

  get #wantsAll() {
    return select("compare-goal").value === "all";
  }

  get #chosen() {
    return this.#boxes.filter(({ box }) => box.checked && !box.disabled).map(({ algorithm }) => algorithm.name);
  }

  /** @param {URLSearchParams} given */
  #read(given) {
    const address = new URLSearchParams({ ...USUAL, ...Object.fromEntries(given) });
    const known = ["none", ...this.#about.algorithms.map(({ name }) => name)];
    const names = listIn(address, "algorithms").map((name) => oneOf("an algorithm", name, known));
    const limit = oneOf("limit", address.get("limit") ?? "", LIMITS);
    const measure = oneOf("measure", address.get("measure") ?? "seconds", Object.keys(MEASURES));
    const [all, seed] = [numberIn(address, "all", 0, [0, 1]), numberIn(address, "seed", 1)];
    for (const { algorithm, box } of this.#boxes) box.checked = names.includes(algorithm.name);
    input("compare-sizes").value = address.get("sizes") ?? "";
    select("compare-limit").value = String(limit);
    select("compare-goal").value = all ? "all" : "first";
    input("compare-seed").valueAsNumber = seed;
    select("compare-measure").value = measure;
  }

  #onInput() {
    for (const { algorithm, box } of this.#boxes) box.disabled = this.#wantsAll && !algorithm.complete;
    remember(this.fields());
    this.#showResults();
  }

  async #run() {
    const [status, bar, button] = [element("compare-status"), element("compare-bar"), element("compare-run")];
    /** @type {Race} */
    const race = {
      algorithms: this.#chosen,
      sizes: [],
      seconds: Number(select("compare-limit").value),
      all: this.#wantsAll,
      seed: input("compare-seed").valueAsNumber,
      records: [],
    };
    try {
      if (race.algorithms.length === 0) throw new Error("choose at least one algorithm");
      race.sizes = sizesIn(input("compare-sizes").value, this.#about.limits);
    } catch (fault) {
      return complain(fault);
    }
    const { records, ...settings } = race;
    const total = race.algorithms.length * race.sizes.length;
    dismiss();
    [this.#race, this.#running] = [race, new AbortController()];
    setText(button, "Stop");
    setText(status, "Running…");
    setAttributes(bar, { hidden: undefined, max: total, value: 0 });
    this.#showResults();

    /** @param {object} line */
    const onLine = (line) => {
      setText(status, "waiting" in line ? "Waiting for another race to end…" : "Running…");
      if (!("algorithm" in line)) return;
      setAttributes(bar, { value: records.push(/** @type {RaceRecord} */ (line)) });
      this.#redrawing ||= requestAnimationFrame(() => this.#showResults());
    };

    await ask("compare", settings, { signal: this.#running.signal }, onLine).catch(complain);
    this.#running = undefined;
    setText(button, "Run");
    setText(
      status,
      records.length === total
        ? `Finished ${counted(total, "run")}.`
        : `Stopped after ${records.length} of ${total} runs.`,
    );
    bar.hidden = true;
    this.#showResults();
  }

  #showResults() {
    this.#redrawing = 0;
    const [race, holder] = [this.#race, element("compare-plot")];
    const measure = /** @type {Measure} */ (select("compare-measure").value);
    const plot =
      race && holder.clientWidth > 0 ? plotOf(race, measure, holder.clientWidth, holder.clientHeight) : undefined;
    const hasResults = race !== undefined && race.records.length > 0;
    const absence = hasResults
      ? `No finished run has a figure for ${MEASURES[measure]}.`
      : "Choose algorithms and sizes, and press Run.";
    holder.replaceChildren(plot ?? html("p", { class: "muted" }, this.#running ? "" : absence));
    this.#table.hidden = !hasResults;
    if (hasResults) this.#table.replaceChildren(tableOf(race, measure));
    element("compare-wide").hidden = this.#table.scrollWidth <= this.#table.clientWidth;
    enable("compare-save-table", hasResults);
    enable("compare-save-plot", plot !== undefined);
  }
}
