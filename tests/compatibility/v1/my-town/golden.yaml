# yaml-language-server: $schema=bundle.schema.json#/$defs/golden.yaml
# Answers worked out from the ordinance by plain arithmetic, never copied from a study.
labelled_by: model (the invented example)

parcels:
  # Write `parcel: ID` in place of `lot` for a parcel on the map. Publishing a map takes at least one.
  - lot: {width: 62, depth: 100, corner: yes}
    district: R-1
    working: 6,200 sq ft is over the 5,000 minimum. The frontage is short of the 75 ft that apartments need.
    uses:
      single_family:
        status: permitted
        front: 20
        side: 5
        street_side: 10
        rear: 15
        buildable_sqft: (62 - 5 - 10) * (100 - 20 - 15)
        units: 1
      multifamily: {status: prohibited, units: 0, reason: frontage is 62 ft; 75 ft is needed}
  - parcel: lot-3
    district: R-1
    working: An interior lot, 60 ft by 100 ft.
    uses:
      single_family: {status: permitted, buildable_sqft: (60 - 5 - 5) * (100 - 20 - 15), units: 1}
      multifamily: {status: prohibited, units: 0}
