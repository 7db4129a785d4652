// Choosing what to study: a parcel, several together, a drawn outline or a typed lot.

import { change, current, fromJson, toJson } from "../address.js";

// What was said of one site is not carried to the next. Market and cost assumptions are.
const OF_ONE_SITE = /^(sides|use|focus|set\.(fact|site|existing|design)\..*|set\.land\.price|set\.cost\.bid)$/;

function forgotten() {
  const names = Object.keys(current().params).filter((name) => OF_ONE_SITE.test(name));
  return Object.fromEntries(names.map((name) => [name, null]));
}

/** The changes that open another site. With no `parcel`, they lead back to the jurisdiction. */
export const anotherSite = (site) => ({
  ...forgotten(),
  parcel: null,
  with_parcels: null,
  boundary: null,
  typed: null,
  mode: null,
  ...site,
});

export const neighboursOf = (params) => fromJson(params.with_parcels) ?? [];

/** Add a lot to the assemblage, or take it out. */
export function toggleNeighbour(parcel) {
  const joined = neighboursOf(current().params);
  const others = joined.includes(parcel) ? joined.filter((id) => id !== parcel) : [...joined, parcel];
  change({ sides: null, "set.land.price": null, with_parcels: toJson(others) });
}

/** A parcel was clicked or found. The one that is open stays as it is, with all that was typed for it. */
export function choose(parcel, { adding = false } = {}) {
  const { params } = current();
  const onTheMap = params.parcel && !params.boundary && !params.typed;
  if (onTheMap && parcel === params.parcel) return;
  if (onTheMap && (adding || params.mode === "assemble")) toggleNeighbour(parcel);
  else if (!(onTheMap && neighboursOf(params).includes(parcel))) change(anotherSite({ parcel }));
}
