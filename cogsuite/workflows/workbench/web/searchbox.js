// The search box. Its results drop from the top bar, so they are in sight however far one scrolled.

import { choiceList } from "cog/dialogs.js";
import { h } from "cog/dom.js";
import { cite, meaningAddress, setAddress, setSummary, wordAddress } from "cog/pieces.js";
import { go, href, views } from "cog/route.js";
import { aliasFor, find } from "cog/search.js";
import { wordsFor } from "cog/state.js";
import { counted, folded } from "cog/text.js";

const MOST_RESULTS = 40;

export const searchInput = h("input", {
  id: "search",
  type: "search",
  placeholder: "Search meanings, forms, languages, sets ( / )",
  "aria-label": "Search",
  autocomplete: "off",
  spellcheck: "false",
});

/** @param {import("cog/search.js").Found} found @returns {[string, Child, string]} */
function described({ meaning, language, set, morphemes, word }) {
  if (word) {
    const noted = word.note && folded(word.note).includes(folded(searchInput.value));
    const note = noted && h("span", { class: "hint" }, ` ${word.note}`);
    return ["word", [cite(word), note], wordAddress(word)];
  }
  if (set)
    return [
      morphemes ? "set of morphemes" : "set",
      setSummary(set, morphemes),
      setAddress(set, morphemes),
    ];
  if (!meaning) {
    const alias = aliasFor(String(language), folded(searchInput.value));
    const also = alias && h("span", { class: "hint" }, ` ${alias}`);
    return ["language", [language, also], href("words", { language })];
  }
  const size = h("span", { class: "hint" }, ` ${counted(wordsFor(meaning).length, "word")}`);
  return ["meaning", [h("b", null, meaning), size], meaningAddress(meaning)];
}

/** @param {string} typed */
function results(typed) {
  const found = find(typed);
  const shown = found.slice(0, MOST_RESULTS).map(described);
  const view = views.find(({ title, render }) => render && folded(title ?? "") === folded(typed));
  // A meaning such as ‘tree’ comes before the view of that name.
  if (view) shown.splice(Number(found[0]?.rank < 0), 0, ["view", view.title, href(view.name)]);
  if (found.length > MOST_RESULTS)
    shown.push(["", "Show all the words that fit", href("words", { text: typed })]);
  return shown.map(([kind, content, address]) => ({
    content: [h("span", { class: "what" }, content), h("span", { class: "hint" }, kind)],
    pick() {
      searchInput.value = "";
      searchInput.blur();
      go(address);
    },
  }));
}

export function searchBox() {
  const { list, update } = choiceList(searchInput, results, "results");
  searchInput.addEventListener("focus", () => {
    searchInput.select();
    update();
  });
  return h("div", { class: "search", role: "search" }, searchInput, list);
}
