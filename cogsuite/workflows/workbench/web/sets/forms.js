// The edits for which the user types something.

import { form } from "cog/dialogs.js";
import { note, router } from "cog/route.js";
import { ask, Refusal } from "cog/server.js";
import { cursor } from "cog/sets/cursor.js";
import { made, named } from "cog/sets/edits.js";
import { detailsOf, state, wordOf } from "cog/state.js";

/** @param {Word} word */
export function editForm(word) {
  const hint =
    "Spaces part the segments, and + is a boundary. If they just spell the form, they follow a change to it.";
  const fields = [
    { name: "form", label: "Form", value: word.form, ipa: true },
    { name: "segments", label: "Segments", value: word.segments, ipa: true, hint },
    { name: "language", label: "Language", value: word.language, choices: state.languages },
    { name: "meaning", label: "Meaning", value: word.meaning, choices: state.meanings },
  ];
  return form(`Word ${word.id}`, fields, (typed) => {
    // A field that was left alone must not take back what another tab has changed meanwhile.
    const now = wordOf(word.id) ?? word;
    const value = (/** @type {"form" | "segments" | "language" | "meaning"} */ name) =>
      typed[name] === word[name] ? now[name] : typed[name];
    const anew = typed.form !== word.form && typed.segments === word.segments;
    return made("form", {
      word: word.id,
      form: value("form"),
      segments: (!anew && value("segments")) || null,
      language: value("language"),
      meaning: value("meaning"),
    });
  });
}

/** @param {Member[]} members */
export function editDonor(members) {
  const [{ word }] = members;
  const donors = [
    ...new Set([...state.words.flatMap((each) => each.donor ?? []), ...state.languages]),
  ];
  const fields = [
    { name: "donor", label: "Donor language", value: word.donor, choices: donors },
    { name: "form", label: "Source word", value: word.donorForm, ipa: true },
    {
      name: "certainty",
      label: "Certainty, in percent",
      value: String(Math.round(100 * word.certainty)),
    },
  ];
  return form(`${word.form} as a loan`, fields, async (typed) => {
    const certainty = Number(typed.certainty.replace("%", "") || 100) / 100;
    if (!(certainty >= 0 && certainty <= 1))
      throw new Refusal("The certainty is a number from 0 to 100.");
    await made("loan", {
      members: named(members),
      loan: true,
      donor: typed.donor,
      form: typed.form,
      certainty,
    });
  });
}

/** @param {Word} word */
export function editNote(word) {
  const fields = [{ name: "text", label: "Note", value: word.note }];
  return form(`Note on ${word.language} ${word.form}`, fields, ({ text }) =>
    made("note", { word: word.id, text }),
  );
}

/** @param {string} set @param {"protoForm" | "note"} what */
export function editSet(set, what) {
  const label = what === "note" ? "Note" : "Proto-form";
  const fields = [
    { name: "text", label, value: detailsOf(set, cursor.morphemes)?.[what], ipa: what !== "note" },
  ];
  const kind = what === "note" ? "set_note" : "proto_form";
  return form(`${label} of set ${set}`, fields, ({ text }) =>
    made(kind, { set, text, morphemes: cursor.morphemes }),
  );
}

/** @param {string} meaning Where it goes unless the user says otherwise. */
export function addWord(meaning) {
  const fields = [
    { name: "language", label: "Language", choices: state.languages },
    { name: "form", label: "Form", ipa: true },
    { name: "meaning", label: "Meaning", value: meaning, choices: state.meanings },
  ];
  const add = async (/** @type {Record<string, string>} */ typed) => {
    const old = new Set(state.words.map((word) => word.id));
    await made("add", typed);
    const added = state.words.find((word) => !old.has(word.id));
    if (added) note({ word: added.id, meaning: undefined });
    await router.draw();
  };
  return form("Add a word", fields, add, "Add");
}

/** @param {string} old */
export function renameMeaning(old) {
  const hint = "The name of another meaning merges the two.";
  const fields = [{ name: "name", label: "Name", value: old, choices: state.meanings, hint }];
  return form(`Rename ‘${old}’`, fields, ({ name }) => made("rename_meaning", { old, name }));
}

/** @param {string} old */
export async function editLanguage(old) {
  const known = await ask("language", { name: old });
  const fields = [
    {
      name: "name",
      label: "Name",
      value: old,
      choices: state.languages,
      hint: "The name of another language merges the two.",
    },
    { name: "family", label: "Family", value: known.family },
    { name: "glottocode", label: "Glottocode", value: known.glottocode },
    { name: "latitude", label: "Latitude", value: known.latitude },
    { name: "longitude", label: "Longitude", value: known.longitude },
    {
      name: "ancestor",
      label: "Is it a proto-language?",
      value: known.ancestor ? "yes" : "no",
      choices: ["yes", "no"],
    },
  ];
  return form(old, fields, ({ name, family, glottocode, latitude, longitude, ancestor }) => {
    // Text that is no number goes as it is, and the server says what is wrong with it.
    const degrees = (/** @type {string} */ text) =>
      !text ? null : Number.isFinite(Number(text)) ? Number(text) : text;
    const details = {
      family: family || null,
      glottocode: glottocode || null,
      latitude: degrees(latitude),
      longitude: degrees(longitude),
      ancestor: /^y/i.test(ancestor),
    };
    // A detail that was left alone may have been changed in another tab meanwhile.
    const changed = Object.entries(details).filter(([key, value]) => value !== known[key]);
    return made("language", { old, name, details: Object.fromEntries(changed) });
  });
}
