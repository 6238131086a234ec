// Saves a file from the server. It is fetched rather than linked, because a link cannot send the token.

import { button, el, fill, icon } from "./dom.js";
import { errorWords } from "./notices.js";

const KEPT_MS = 60_000;

/** The button, and the line that tells of its failure. */
export function downloadButton(words, name, fetchBlob) {
  const problem = el("p.error", { role: "alert" });
  const download = async () => {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true";
    try {
      const href = URL.createObjectURL(await fetchBlob());
      el("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
      fill(problem);
    } catch (error) {
      fill(problem, errorWords(error));
    }
    control.ariaDisabled = null;
  };
  const control = button(".button", download, icon("download"), words);
  return [control, problem];
}
