// A study's request and the address, each from the other. Each distinct request is run once while the page is open.

import { current, fromJson, prefixed, toJson, under } from "../address.js";
import { readReport, runJob } from "../api.js";

const AS_TEXT = ["sides", "boundary", "use", "sales", "rents"];
const AS_JSON = ["with_parcels", "typed", "costs", "building_types"];

const picked = (names, source, convert = (value) => value) =>
  Object.fromEntries(names.filter((name) => source[name] != null).map((name) => [name, convert(source[name])]));

export const requestOf = (params) => ({
  jurisdiction: params.in,
  parcel_id: params.parcel,
  assumptions: under("set", params),
  ...picked(AS_TEXT, params),
  ...picked(AS_JSON, params, fromJson),
});

export const paramsOf = (request) => ({
  in: request.jurisdiction,
  parcel: request.parcel_id,
  ...prefixed("set", request.assumptions ?? {}),
  ...picked(AS_TEXT, request),
  ...picked(AS_JSON, request, toJson),
});

/** Names the ground that is studied, whatever is assumed about it. */
export const siteOf = (params) =>
  JSON.stringify([params.in, params.parcel, params.with_parcels, params.boundary, params.typed]);

export function studyRunner() {
  const known = new Map();
  function run(request) {
    const key = JSON.stringify(request);
    if (!known.has(key)) {
      const study = runJob("/v1/studies", request).then((outcome) => readReport(outcome.sha256));
      study.catch(() => known.delete(key));
      known.set(key, study);
    }
    return known.get(key);
  }
  /** The study of the address as it is now, which is newer than the screen while a change is being worked out. */
  run.current = () => run(requestOf(current().params));
  return run;
}

export const headlineUse = (study) => study.site.uses.find((use) => use.id === study.finance.headline_use);
