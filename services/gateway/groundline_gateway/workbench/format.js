// Names, counts and times. Figures with units are written by the server, as in every report.

export const count = (number) => number.toLocaleString("en-US");

export const words = (name) => name.replaceAll("_", " ");

export const sentence = (text) => words(text).replace(/^./, (first) => first.toUpperCase());

/** A user's own answer or option, echoed. */
export const echoed = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "unknown"));

/** For the map's legend and its tip: $1.2M. */
export const roughDollars = (value) =>
  value.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    notation: "compact",
    maximumSignificantDigits: 3,
  });

export const moment = (iso) => new Date(iso).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
