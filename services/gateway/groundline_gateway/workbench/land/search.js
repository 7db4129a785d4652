// Finding a parcel by address or id: a combobox that the keyboard can drive.

import { current } from "../address.js";
import { get, path } from "../api.js";
import { fill, h } from "../dom.js";

const PAUSE_MS = 120;

export function searchBox(choose) {
  const list = h("ul.matches", { id: "matches", role: "listbox", "aria-label": "Parcels", hidden: true });
  const status = h("p.matches", { role: "status", hidden: true });
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: "Address or parcel id",
    autocomplete: "off",
    maxlength: 256,
    "aria-label": "Address or parcel id",
    "aria-controls": "matches",
    "aria-expanded": "false",
    "aria-autocomplete": "list",
  });
  let matches = [];
  let active = 0;
  let timer;
  let searched;

  function show(found, message) {
    [matches, active] = [found, 0];
    fill(status, message).hidden = !message;
    draw();
  }

  function draw() {
    list.hidden = !matches.length;
    input.ariaExpanded = String(!list.hidden);
    fill(
      list,
      matches.map((match, index) =>
        h(
          "li",
          {
            id: `match-${index}`,
            role: "option",
            "aria-selected": String(index === active),
            onmousedown: () => pick(match),
          },
          match.address ?? match.parcel_id,
          h(
            "small",
            [match.matched === "similar" && "similar", match.address && match.parcel_id].filter(Boolean).join(" · "),
          ),
        ),
      ),
    );
    if (list.hidden) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `match-${active}`);
  }

  function pick(match) {
    input.value = "";
    show([]);
    choose(match.parcel_id);
  }

  async function search() {
    clearTimeout(timer);
    const text = input.value.trim();
    if (!text) return show([]);
    const reply = await get(path`/v1/jurisdictions/${current().params.in}/parcels`, { text, limit: 8 }).catch(
      (error) => ({ error }),
    );
    if (text !== input.value.trim()) return;
    searched = text;
    show(reply.matches ?? [], reply.error?.message ?? (!reply.matches.length && "No parcel matches that."));
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", async (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && matches.length) {
      event.preventDefault();
      active = (active + move + matches.length) % matches.length;
      draw();
    } else if (event.key === "Escape") {
      show([]);
    } else if (event.key === "Enter") {
      // A parcel that is only similar to what was typed is never chosen before the user has seen it.
      const seen = searched === input.value.trim() && matches.length > 0;
      if (!seen) await search();
      if (matches.length && (seen || matches[active].matched !== "similar")) pick(matches[active]);
    }
  });
  return h("div.search", input, list, status);
}
