// Shows the cognate sets a page at a time, and the correspondences of two languages.
// Users' text enters the page only as text nodes.
"use strict";

const WORDS_PER_PAGE = 60;
const DOUBTFUL = 50;

const byId = (id) => document.getElementById(id);
const { languages, aliases, nearest, meanings, order, words, classes, pairs } = JSON.parse(byId("data").textContent);
const classOf = new Map(Object.entries(classes));

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ɡ", "g");

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

function soundCell(kind, sound) {
  const colour = classOf.get(sound) ?? classOf.get(sound.replaceAll("g", "ɡ"));
  return element("td", `${kind} ${colour ? `class-${colour}` : "gap"}`, sound);
}

// Cognate sets

const rank = new Map(order.map((language, place) => [language, place]));
const inTreeOrder = (a, b) => rank.get(words.language[a]) - rank.get(words.language[b]);
const meaningOf = (set) => words.meaning[set[0]];
const sets = grouped(words.id.keys(), (word) => (words.set[word] < 0 ? -1 - word : words.set[word]))
  .map((set) => set.sort(inTreeOrder))
  .sort((a, b) => meaningOf(a) - meaningOf(b) || b.length - a.length);

const isDoubtful = (word) => words.confidence[word] >= 0 && words.confidence[word] < DOUBTFUL;
const searchTexts = [];
let pages = [];
let page = 0;

function searchText(word) {
  const names = [languages[words.language[word]], aliases[words.language[word]], meanings[words.meaning[word]]];
  const sounds = words.cells[word].replace(/[ -]/g, "");
  return (searchTexts[word] ??= folded([words.form[word], sounds, ...names].join("\n")));
}

function matcher() {
  const query = byId("search").value.trim();
  const terms = folded(query).split(/\s+/);
  if (!query) return null;
  return (word) => words.id[word] === query || terms.every((term) => searchText(word).includes(term));
}

function findSets() {
  const [meaning, filter, matches] = [byId("meaning").value, byId("filter").value, matcher()];
  const passes = filter === "doubtful" ? isDoubtful : (word) => !filter || words[filter][word];
  const found = sets.filter(
    (set) =>
      (!meaning || meaningOf(set) === Number(meaning)) &&
      set.some((word) => passes(word) && (!matches || matches(word))),
  );
  pages = [];
  for (const own of grouped(found, meaningOf)) {
    if (!pages.length || pages.at(-1).flat(2).length >= WORDS_PER_PAGE) pages.push([]);
    pages.at(-1).push(own);
  }
  showPage(0);
}

function showPage(number) {
  page = number;
  const matches = matcher();
  byId("set-list").replaceChildren(...(pages[page] ?? []).map((own) => meaningBlock(own, matches)));
  const total = counted(pages.flat(2).length, "set");
  byId("status").textContent = pages.length > 1 ? `${total}, page ${page + 1} of ${pages.length}` : total;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page >= pages.length - 1;
}

function meaningBlock(own, matches) {
  const card = (title, members) => {
    const width = Math.max(...members.map((word) => words.cells[word].split(" ").length));
    const telling = members.length === 1 || !members.every((word) => matches?.(word));
    const rows = members.map((word) => wordRow(word, telling && matches?.(word), width));
    return element("div", "card", element("table", "", element("caption", "", title), ...rows));
  };
  const cards = own.filter((set) => set.length > 1).map((set) => card(`Set ${words.label[set[0]]}`, set));
  const alone = own.filter((set) => set.length === 1).flat().sort(inTreeOrder);
  const [coded, uncoded] = [true, false].map((has) => alone.filter((word) => words.set[word] >= 0 === has));
  if (coded.length) cards.push(card("Without cognates", coded));
  if (uncoded.length) cards.push(card("Uncoded", uncoded));
  return element("div", "", element("h3", "", meanings[meaningOf(own[0])]), element("div", "cards", ...cards));
}

function wordRow(word, highlighted, width) {
  const cells = words.cells[word].split(" ").map((sound) => soundCell("cell", sound));
  while (cells.length < width) cells.push(element("td"));
  const confidence = words.confidence[word] < 0 ? "" : `${words.confidence[word]}%`;
  const notes = [words.corrected[word] ? "corrected" : confidence, words.loan[word] ? "loan" : ""];
  const coded = words.differs?.[word] ? `source: ${words.coded[word]}` : "";
  return element(
    "tr",
    highlighted ? "match" : "",
    element("th", "", element("bdi", "", languages[words.language[word]])),
    element("td", "form", element("bdi", "", words.form[word])),
    ...cells,
    element("td", isDoubtful(word) ? "about doubtful" : "about", notes.filter(Boolean).join(", ")),
    element("td", "about", `id ${words.id[word]}`),
    ...(coded ? [element("td", "about", coded)] : []),
  );
}

function turnPage(step) {
  showPage(page + step);
  if (byId("sets").getBoundingClientRect().top < 0) byId("sets").scrollIntoView();
}

function showWord(word) {
  byId("meaning").value = words.meaning[word];
  byId("search").value = byId("filter").value = "";
  findSets();
  byId("sets").scrollIntoView();
}

// Correspondences

const pairKey = (a, b) => `${Math.min(a, b)} ${Math.max(a, b)}`;
const byName = [...languages.keys()].sort((a, b) => languages[a].localeCompare(languages[b]));

function offer(select, places, names) {
  select.append(...places.map((place) => new Option(names[place], place)));
}

function offerPartners() {
  const [first, select] = [Number(byId("first").value), byId("second")];
  const partners = byName.filter((other) => pairKey(first, other) in pairs);
  const kept = partners.find((other) => String(other) === select.value);
  select.replaceChildren();
  offer(select, partners, languages);
  select.value = kept ?? nearest[first];
  showCorrespondences();
}

function showCorrespondences() {
  const [a, b] = [Number(byId("first").value), Number(byId("second").value)];
  const inOrder = (two) => (a < b ? two : two.reverse());
  const numbers = (tag, values) => values.map((value) => element(tag, "number", String(value)));
  const rows = pairs[pairKey(a, b)].map(([x, y, counts, expected, strength, examples, exceptions]) =>
    element(
      "tr",
      "",
      ...inOrder([x, y]).map((sound) => soundCell("sound", sound)),
      ...numbers("td", [counts[0] + counts[1] + counts[2], ...counts, expected.toFixed(1), strength.toFixed(1)]),
      citedCell(examples, inOrder),
      citedCell(exceptions, inOrder),
    ),
  );
  const heading = element(
    "tr",
    "",
    ...[a, b].map((language) => element("th", "", languages[language])),
    ...numbers("th", ["Count", "Initial", "Medial", "Final", "Expected", "Strength"]),
    ...["Examples", "Exceptions"].map((name) => element("th", "", name)),
  );
  const none = element("p", "", "No correspondence recurs more often than by chance.");
  byId("pair-table").replaceChildren(rows.length ? element("table", "data", heading, ...rows) : none);
}

function citedCell([total, ...rows], inOrder) {
  const cell = element("td", "cited");
  for (let place = 0; place < rows.length; place += 2) {
    const [x, y] = inOrder(rows.slice(place, place + 2)).map((word) => element("bdi", "", words.form[word]));
    const link = element("button", "link", x, " : ", y);
    link.title = meanings[words.meaning[rows[place]]];
    link.addEventListener("click", () => showWord(rows[place]));
    cell.append(link, " ");
  }
  if (total > rows.length / 2) cell.append(`+${total - rows.length / 2}`);
  return cell;
}

offer(byId("meaning"), [...meanings.keys()], meanings);
offer(byId("first"), byName, languages);
byId("first").value = 0;
for (const id of ["search", "meaning", "filter"]) byId(id).addEventListener("input", findSets);
byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
byId("first").addEventListener("change", offerPartners);
byId("second").addEventListener("change", showCorrespondences);
findSets();
offerPartners();
