# Richmond's rules on an invented neighbourhood, with a few invented overlays of its own.
# `python -m groundline.demo.town` writes the layers.
id: demo
name: Demo (invented)
invented: true
rules_from: richmond-va

ordinance:
  title: Invented demo ordinance
  cite_as: Invented demo ordinance §
  effective: 2026-01-01
  confidence: verified
  text: invented-ordinance.txt

map:
  source: Groundline's invented neighbourhood
  date: 2026-01-01

layers:
  parcels:
    file: parcels.geojson
    id: parcel_id
    address: address
    stated_area: lot_sqft
    corner_front: address
    facts: {party_walls: party_walls, deeper_front_yard: deeper_front_yard}
    fields:
      assessed_land: land_value
      assessed_building: building_value
      assessed_total: total_value
      building_area: building_sqft
      year_built: year_built
  districts: {file: districts.geojson, code: district}
  streets: {file: streets.geojson, name: name}
  overlays:
    - {file: overlays.geojson, code: code}
  exclusions:
    - {file: exclusions.geojson, code: code}
