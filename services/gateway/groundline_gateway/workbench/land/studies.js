// Running the study that the address describes. Each distinct request is run once while the page is open.

import { under } from "../address.js";
import { readReport, runJob } from "../api.js";

export const requestOf = (params) => ({
  jurisdiction: params.in,
  parcel_id: params.parcel,
  assumptions: under("set", params),
  sides: params.sides,
});

export function studyRunner() {
  const known = new Map();
  return (request) => {
    const key = JSON.stringify(request);
    if (!known.has(key)) {
      const study = runJob("/v1/studies", request).then((outcome) => readReport(outcome.sha256));
      study.catch(() => known.delete(key));
      known.set(key, study);
    }
    return known.get(key);
  };
}

export const headlineUse = (study) => study.site.uses.find((use) => use.id === study.finance.headline_use);
