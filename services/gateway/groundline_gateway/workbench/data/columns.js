// "Confirm the columns": what each field would be read from, with a few of its cells.

import { field, fill, h, select } from "../dom.js";
import { sentence } from "../format.js";

/** A menu that the user has changed is marked `data-changed`. The others are left to the load, which guesses alike. */
export function columnFields(preview) {
  const examples = new Map(preview.columns);
  const headings = [["", "Not in the file"], ...preview.columns.map(([heading]) => [heading, heading])];
  function control({ field: name, required, column, examples: cells }) {
    const sample = h("small", cells.join(" · "));
    // A field may be made of several columns, or lie within one.
    const options = column && !examples.has(column) ? [...headings, [column, column]] : headings;
    const choose = (heading) => {
      menu.dataset.changed = "yes";
      fill(sample, examples.get(heading)?.join(" · "));
    };
    const menu = select(options, column, choose, { required, "data-field": name });
    return h("div", field(sentence(name) + (required ? " (required)" : ""), menu), sample);
  }
  const { found = [], absent = [] } = Object.groupBy(preview.fields, ({ column, required }) =>
    column || required ? "found" : "absent",
  );
  return [
    h("h3.next", "Confirm the columns"),
    preview.layout && h("p.muted", `Read as: ${preview.layout}`),
    h("div.fields.columns", found.map(control)),
    absent.length > 0 &&
      h(
        "details",
        h("summary", `${absent.length} fields were not found`),
        h("div.fields.columns", absent.map(control)),
      ),
  ];
}
