// How a figure is written: as in a terminal or a report, which a test holds it to.

// A format is slow to make, so each is kept.
const formats = {};

const digits = (number, most, least = 0) =>
  (formats[[most, least]] ??= new Intl.NumberFormat("en-US", {
    maximumFractionDigits: most, minimumFractionDigits: least, roundingMode: "halfEven", signDisplay: "negative",
  })).format(number);

export const plain = (number) => digits(number, Math.abs(number) >= 1000 ? 0 : 2);

export const words = (name) => name.replaceAll("_", " ");

export const sentence = (text) => words(text).replace(/^./, (first) => first.toUpperCase());

export function amount(value, unit = "") {
  if (value == null) return "unknown";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return unit === "constraint" ? words(value) : value;
  if (unit.startsWith("USD")) {
    const places = Math.abs(value) >= 1000 || Number.isInteger(value) ? 0 : 2;
    return `${value < 0 ? "-" : ""}$${digits(Math.abs(value), places, places)}${unit.slice(3)}`;
  }
  if (unit === "fraction") return `${plain(value * 100)}%`;
  if (unit === "percent") return `${plain(value)}%`;
  if (unit === "" || unit === "ratio") return plain(value);
  return `${plain(value)} ${value === 1 && !unit.includes(" ") ? unit.replace(/s$/, "") : unit}`;
}

/** For axes and legends: $1.2M. */
export const roughDollars = (value) =>
  value.toLocaleString("en-US", { style: "currency", currency: "USD", notation: "compact", maximumSignificantDigits: 3 });

export const moment = (iso) => new Date(iso).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
