// Where a stored report's request can be taken further, on today's data.

import { linkTo } from "../address.js";
import { paramsOf as studyParams } from "../land/studies.js";
import { paramsOf as marketParams } from "../market/filters.js";

export function livePage(report, more = {}) {
  const { kind, request, sha256 } = report;
  if (kind === "study") return linkTo("land", { ...studyParams(request), ...more });
  if (kind === "market") return linkTo("market", { ...marketParams(report), ...more });
  const view = request.reform ? { view: "reform", reformed: sha256 } : { colour: "capacity" };
  return linkTo("land", { in: request.jurisdiction, ...view });
}
