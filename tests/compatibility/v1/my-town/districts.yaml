# yaml-language-server: $schema=bundle.schema.json#/$defs/districts.yaml
# An invented district. Its key is its code on the zoning map.
R-1:
  name: Residential
  cite: 1-1
  uses:
    - {use: single_family, status: permitted, cite: 1-1}
    - use: multifamily
      status: permitted
      requires:
        - text: a corner lot with at least 75 ft of frontage
          test: lot_type == 'corner' and lot_frontage >= 75
      cite: 1-1
  # Of the rows for one standard, the first that holds governs.
  standards:
    - {standard: lot_size, min: 5000, unit: sq ft, cite: 1-2}
    - {standard: lot_size_per_unit, for: multifamily, min: 2000, unit: sq ft, cite: 1-2}
    - {standard: setback_front, min: 20, unit: ft, cite: 1-2}
    - {standard: setback_side_int, min: 5, unit: ft, cite: 1-2}
    - {standard: setback_side_ext, min: 10, unit: ft, cite: 1-2}
    - {standard: setback_rear, min: 15, unit: ft, cite: 1-2}
    - {standard: height, max: 35, unit: ft, cite: 1-2}
