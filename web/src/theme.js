// Light or dark: as the system has it, until the user chooses.

import { onClick, setAttributes } from "./dom.js";
import { recall, store } from "./storage.js";

const THEME_KEY = "queens-theme";

export function setUpTheme() {
  const root = document.documentElement;
  setAttributes(root, { "data-theme": recall(THEME_KEY) });
  onClick("theme", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    store(THEME_KEY, theme === usual ? undefined : theme);
  });
}
