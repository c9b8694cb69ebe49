// The dialog for an algorithm's own options.

/** @import { Settings } from "./settings.js" */
import { ask } from "../api.js";
import { dialog, element, html, onClick, openDialog, setText } from "../dom.js";
import { causeOf } from "../status.js";
import { sentence } from "../words.js";
import { requestsFor } from "./settings.js";

/**
 * @param {Settings} settings
 * @param {(tuned: Settings) => void} onTuned
 */
export function tune(settings, onTuned) {
  const groups = settings.entrants.map(({ algorithm, options }) => {
    const inputs = algorithm.options.map(({ name }) =>
      html("input", { type: "text", name, value: options[name], placeholder: "default", autocomplete: "off" }),
    );
    const labels = algorithm.options.map(({ name, help }, index) =>
      html("label", { class: "option-field" }, html("span", {}, name, html("small", {}, help)), inputs[index] ?? ""),
    );
    return { algorithm, inputs, shown: html("fieldset", {}, html("legend", {}, algorithm.name), ...labels) };
  });
  element("tuning-fields").replaceChildren(
    ...groups.filter(({ inputs }) => inputs.length > 0).map(({ shown }) => shown),
  );
  setText(element("tuning-error"), "");

  const signal = openDialog("tuning");
  element("tuning-form").onsubmit = async (event) => {
    event.preventDefault();
    const entrants = groups.map(({ algorithm, inputs }) => {
      const given = inputs.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value);
      return { algorithm, options: Object.fromEntries(given) };
    });
    const tuned = { ...settings, entrants };
    try {
      // The engine knows which values each option takes.
      await Promise.all(requestsFor(tuned).map((run) => ask("survey", { run, limit: 1 }, { signal })));
      if (!dialog("tuning").open) return;
      dialog("tuning").close();
      onTuned(tuned);
    } catch (error) {
      if (!signal.aborted) setText(element("tuning-error"), sentence(causeOf(error)));
    }
  };
}

onClick("tuning-cancel", () => dialog("tuning").close());
