// Audits the figures under an element. Gives how many it opened, and a sentence for each that fails.
// A number must open evidence unless it is part of a name, a scale, a control, or a rule's or a warning's own words.
(root) => {
  const EXEMPT =
    "h1, h2, th, label, summary, code, a, button:not(.figure), title, figure > svg, .verdict, .name, .axis, .quoted, .notes, .caution, .maplibregl-ctrl";
  const ZIP = /(?<![$.])\b\d{5}\b/g;
  const dialog = document.getElementById("evidence");
  const faults = [];
  const numberIn = (text) => {
    const [, digits, places = "", times] = text.replaceAll(",", "").match(/(\d+(?:\.(\d+))?)([kKM]\b)?/) ?? [];
    const scale = { k: 1e3, K: 1e3, M: 1e6 }[times] ?? 1;
    return digits && { size: digits * scale, slack: 0.51 * 10 ** -places.length * scale };
  };

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (/(^|[^A-Za-z\d-])-?\d/.test(data.replace(ZIP, "")) && !parentElement.closest(`[data-evidence], ${EXEMPT}`))
      faults.push(`opens nothing: ${data}`);
  }
  for (const mark of root.querySelectorAll("figure > svg rect")) {
    if (!mark.closest("[data-evidence]")) faults.push(`opens nothing: ${mark.outerHTML}`);
  }

  // Laying the drawer out for each of several hundred figures would take seconds.
  let opened;
  dialog.showModal = () => (opened = true);
  const figures = [...root.querySelectorAll("[data-evidence]")];
  for (const figure of figures) {
    const isMark = figure instanceof SVGElement;
    const text = (isMark && figure.querySelector("text")?.textContent) || figure.textContent.split(": ").at(-1);
    const events = [
      new MouseEvent("click", { bubbles: true }),
      ...(isMark ? [new KeyboardEvent("keydown", { key: "Enter" })] : []),
    ];
    const opensOn = (event) => {
      opened = false;
      figure.dispatchEvent(event);
      return opened;
    };
    if (!events.every(opensOn)) {
      faults.push(`opens nothing: ${figure.outerHTML}`);
      continue;
    }
    if (!figure.matches("button") && !figure.closest("svg").querySelector("[tabindex='0']"))
      faults.push(`out of the keyboard's reach: ${text}`);
    const facts = Object.fromEntries(
      [...dialog.querySelectorAll(".facts > div")].map((row) => [...row.children].map((cell) => cell.textContent)),
    );
    const needed = { Fact: "Source", Rule: "Citation", Assumption: "Basis", Calculation: "Formula" }[
      facts.Kind?.split(":")[0]
    ];
    if (
      !facts[needed] ||
      !dialog.querySelector(".big .chip").textContent ||
      /undefined|NaN/.test([dialog.querySelector(".big").textContent, facts.Engine, facts[needed]])
    )
      faults.push(`has incomplete evidence: ${text}`);
    const clicked = numberIn(text);
    const shown = [dialog.querySelector(".big").textContent, facts["Lenient end"] ?? ""].map(numberIn);
    if (
      clicked &&
      !shown.some((each) => each && Math.abs(each.size - clicked.size) <= Math.max(clicked.slack, each.slack))
    ) {
      faults.push(`${text} opens another figure: ${dialog.querySelector(".big").textContent}`);
    }
  }
  delete dialog.showModal;
  return { opened: figures.length, faults };
};
