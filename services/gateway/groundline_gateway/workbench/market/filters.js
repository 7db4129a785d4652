// A market's request and the address, each from the other.

import { fromJson, prefixed, toJson, under } from "../address.js";

const TEXTS = ["category", "state", "city", "zip", "name", "website", "neighbourhood"];
const NUMBERS = ["min_rating", "max_rating", "min_reviews", "max_reviews"];

export const filtersOf = (params) => ({
  ...Object.fromEntries(TEXTS.map((name) => [name, params[name]])),
  ...Object.fromEntries(NUMBERS.map((name) => [name, params[name] ? Number(params[name]) : undefined])),
  near: fromJson(params.near),
});

/** `more` holds what the page has no control for, such as a parcel and its radius. */
export const requestOf = (params) => ({
  ...fromJson(params.more),
  dataset: params.in,
  filters: filtersOf(params),
  requirements: params.bundle,
  answers: under("answer", params),
});

export function paramsOf({ request, metrics }) {
  const { dataset, filters, requirements, answers, ...more } = request;
  // The filters as they were applied, in which a parcel's radius has become a circle.
  const { near, ...others } = metrics.filters ?? filters ?? {};
  return {
    in: dataset,
    ...others,
    near: toJson(near),
    bundle: requirements,
    ...prefixed("answer", answers ?? {}),
    more: toJson(more),
  };
}
