// Compare: a race between algorithms.

/** @import { About, RaceRecord, View } from "../types.js" */
/** @import { Measure, Race } from "./table.js" */
import { listIn, numberIn, oneOf, remember } from "../address.js";
import { ask } from "../api.js";
import { download, element, enable, html, input, onClick, onSubmit, select, setAttributes, setText } from "../dom.js";
import { causeOf, complain, dismiss } from "../status.js";
import { counted, duration } from "../words.js";
import { fileOf, plotOf } from "./plot.js";
import { recordsIn, resultsField } from "./results.js";
import { asList, sizesIn } from "./sizes.js";
import { csvOf, MEASURES, tableOf } from "./table.js";

const LIMITS = [0.01, 0.1, 0.5, 1, 2, 5, 10];
const USUAL = { algorithms: "wirth,bitmask,forward-checking,min-conflicts", sizes: "4-24", limit: "0.5" };

/** @implements {View} */
export class CompareView {
  #about;
  #boxes;
  /** @type {Race | undefined} */
  #race;
  /** @type {AbortController | undefined} */
  #running;
  /** Why the race ended early, unless the user stopped it. */
  #failure = "";
  #isWaiting = false;
  #isOpen = false;
  #redrawing = 0;
  #table = html("section", { class: "scroller", tabindex: 0, "aria-label": "Results" });

  /** @type {View["keys"]} */
  keys = [[["Enter"], "Run the race, from any of its settings"]];
  shortcuts = { Escape: () => this.#running?.abort() };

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
    onSubmit("compare-form", () => (this.#running ? this.#running.abort() : this.#run()));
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
    const [results, settings] = [listIn(address, "results"), this.#settings];
    // The race in hand has all that an address of its own has, and may have gone further.
    if (results.length > 0 && settings && !(this.#shown && resultsField(this.#shown).startsWith(results.join()))) {
      const records = recordsIn(results, settings, this.#about);
      this.#running?.abort();
      [this.#race, this.#failure] = [{ ...settings, records }, ""];
    }
    this.#isOpen = true;
    this.#onInput();
  }

  /** A race goes on while another view is showing. */
  close() {
    this.#isOpen = false;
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
      results: this.#shown && resultsField(this.#shown),
    };
  }

  /** Throws if the form has a fault. */
  #readForm() {
    const [algorithms, seed] = [this.#chosen, input("compare-seed").valueAsNumber];
    if (algorithms.length === 0) throw new Error("choose at least one algorithm");
    const sizes = sizesIn(input("compare-sizes").value, this.#about.limits);
    return { algorithms, sizes, seconds: Number(select("compare-limit").value), all: this.#wantsAll, seed };
  }

  get #settings() {
    try {
      return this.#readForm();
    } catch {
      return undefined;
    }
  }

  /** The last race, while the form has its settings. */
  get #shown() {
    const { records, ...settings } = this.#race ?? {};
    return JSON.stringify(settings) === JSON.stringify(this.#settings) ? this.#race : undefined;
  }

  get #wantsAll() {
    return select("compare-goal").value === "all";
  }

  get #chosen() {
    return this.#boxes
      .filter(({ algorithm, box }) => box.checked && (algorithm.complete || !this.#wantsAll))
      .map(({ algorithm }) => algorithm.name);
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
    input("compare-sizes").value = asList(address.get("sizes") ?? "");
    select("compare-limit").value = String(limit);
    select("compare-goal").value = all ? "all" : "first";
    input("compare-seed").valueAsNumber = seed;
    select("compare-measure").value = measure;
  }

  #onInput() {
    for (const { algorithm, box } of this.#boxes) box.disabled = this.#wantsAll && !algorithm.complete;
    if (!this.#shown) this.#running?.abort();
    this.#showResults();
  }

  async #run() {
    try {
      this.#race = { ...this.#readForm(), records: [] };
    } catch (fault) {
      return complain(fault);
    }
    const { records, ...settings } = this.#race;
    [this.#running, this.#failure] = [new AbortController(), ""];
    const { signal } = this.#running;
    dismiss();
    this.#showResults();
    element("compare-plot").scrollIntoView({ block: "nearest" });

    /** @param {object} line */
    const onLine = (line) => {
      this.#isWaiting = "waiting" in line;
      if ("algorithm" in line) records.push(/** @type {RaceRecord} */ (line));
      this.#redrawing ||= requestAnimationFrame(() => this.#showResults());
    };
    try {
      await ask("compare", settings, { signal }, onLine);
    } catch (fault) {
      if (!signal.aborted) this.#failure = `: ${causeOf(fault)}`;
    }
    [this.#running, this.#isWaiting] = [undefined, false];
    this.#showResults();
  }

  #showResults() {
    this.#redrawing = 0;
    const [race, holder] = [this.#shown, element("compare-plot")];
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
    this.#showProgress(race);
    if (this.#isOpen) remember(this.fields());
  }

  /** @param {Race | undefined} race */
  #showProgress(race) {
    const [done, total] = race ? [race.records.length, race.algorithms.length * race.sizes.length] : [0, 0];
    const end =
      done === total ? `Finished ${counted(total, "run")}.` : `Stopped after ${done} of ${total} runs${this.#failure}.`;
    const going = this.#isWaiting ? "Waiting for another race to end…" : "Running…";
    setText(element("compare-status"), race ? (this.#running ? going : end) : "");
    setText(element("compare-run"), this.#running ? "Stop" : "Run");
    setAttributes(element("compare-bar"), { hidden: this.#running ? undefined : "", max: total || 1, value: done });
  }
}
