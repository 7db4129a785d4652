"""A bundle's rules joined to its map."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.parcels import Parcel, Zone
from groundline_ingest.loading.jurisdiction import Jurisdiction
from groundline_ingest.maps import Map
from groundline_ingest.maps.adjoining import WithAdjoining
from groundline_jurisdictions.bundle.loader import Bundle
from groundline_jurisdictions.district_codes import as_the_rules_spell, is_split

_MAP_UNTESTED = "No golden parcel lies on this map, so nothing tests it: add some to golden.yaml with `parcel:`."


class MappedBundle:
    def __init__(self, bundle: Bundle, found: Map) -> None:
        rules, manifest = bundle.rules, bundle.manifest
        excluded = {overlay.code for overlay in rules.overlays if overlay.effect == "exclude"}
        zones = [
            replace(z, layer="exclusion") if z.layer == "overlay" and z.code in excluded else z for z in found.zones
        ]
        self._respelt = as_the_rules_spell(_codes(zones, "district"), [district.code for district in rules.districts])
        zones = [replace(z, code=self._respelt.get(z.code, z.code)) if z.layer == "district" else z for z in zones]
        rules = replace(rules, absent_layers=found.absent_layers)
        golden = rules.review.golden if rules.review and len(found.parcels) else ()
        if rules.review and golden and not any(each.parcel_id for each in golden):
            rules = replace(rules, review=replace(rules.review, faults=(*rules.review.faults, _MAP_UNTESTED)))
        self._found = found
        self._parcels = WithAdjoining(found.parcels, zones, rules, bundle.adjoins)
        self.jurisdiction = Jurisdiction(
            rules, zones, self._parcels, manifest.map.source, manifest.map.date, manifest.invented, found.streets
        )

    def parcel(self, parcel_id: str) -> Parcel:
        if (parcel := self._found.parcels.get(parcel_id)) is None:
            raise InputError("unknown_parcel", f"The map has no parcel with the id {parcel_id!r}.")
        return self._parcels.decided(parcel)

    def warnings(self) -> Iterator[str]:
        rules, zones = self.jurisdiction.rules, self.jurisdiction.zones
        if self._respelt:
            pairs = ", ".join(f"{code} as {known}" for code, known in self._respelt.items())
            yield f"District codes were read as the rules spell them: {pairs}."
        encoded = [district.code for district in rules.districts]
        if split := sorted(code for code in _codes(zones, "district") if is_split(code, encoded)):
            mend = "Add a `districts` layer to divide them; until then their rules are not known."
            yield f"Some lots are recorded in several districts: {', '.join(split)}. {mend}"
        for layer, known in (
            ("district", [*encoded, *split]),
            ("overlay", [o.code for o in rules.overlays]),
        ):
            if codes := sorted(_codes(zones, layer) - set(known)):
                # A code that the rules have and the map lacks may be the same one, spelt otherwise.
                unmapped = set(known) - _codes(zones, layer)
                hint = next((f" For {code}:{near}" for code in codes if (near := did_you_mean(code, unmapped))), "")
                yield f"The map has {layer}s whose rules are not encoded: {', '.join(codes)}.{hint}"


def _codes(zones: Sequence[Zone], layer: str) -> set[str]:
    return {zone.code for zone in zones if zone.layer == layer}
