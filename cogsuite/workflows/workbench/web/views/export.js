// Every export, as a download.

import { complain } from "cog/commands.js";
import { button } from "cog/dom.js";
import { page, prose, save, table } from "cog/pieces.js";
import { ask, request } from "cog/server.js";

/** @typedef {{format: string, content: string, summary: string}} Format */

/** @param {Format} format */
function downloading({ format }) {
  const made = button("Download", async () => {
    Object.assign(made, { disabled: true, textContent: "Writing…" });
    try {
      /** @type {Response} */
      const response = await request("export", { format });
      save(
        decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? format),
        await response.blob(),
      );
    } catch (error) {
      complain(error);
    }
    Object.assign(made, { disabled: false, textContent: "Download" });
  });
  made.dataset.format = format;
  return made;
}

/** @type {View} */
export default {
  name: "export",
  title: "Export",
  order: 220,
  liveOnly: true,
  async render() {
    /** @type {Column<Format>[]} */
    const columns = [
      { title: "Content", value: ({ content }) => content },
      { title: "Format", value: ({ format }) => format },
      { title: "File", value: ({ format }) => format, cell: downloading },
      {
        title: "What it is",
        wide: true,
        value: ({ summary }) => summary,
        cell: ({ summary }) => prose(summary),
      },
    ];
    return page(
      "Export",
      "Each file has the analysis as it is now, with all your edits. A folder comes as a zip file.",
      table(columns, await ask("export")),
    );
  },
};
