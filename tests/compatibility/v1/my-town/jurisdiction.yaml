# yaml-language-server: $schema=bundle.schema.json#/$defs/jurisdiction.yaml
id: my-town
name: "My Town (invented)"

# Delete this line when the example's rules have been replaced with your own.
draft: its rules are still the invented example

ordinance:
  title: The zoning ordinance
  # What a report writes before a section's number.
  cite_as: Zoning Ordinance §
  # Rules take this date and confidence unless they give their own. `verified` means read in the ordinance itself.
  effective: 2026-01-01
  confidence: provisional
  # Where the data folder has this file, each number is looked for in the section that it cites.
  text: ordinance.txt

map:
  source: The city's GIS office
  # date: 2026-01-01

# Files in the data folder, in any common GIS format, and the names of their columns.
layers:
  parcels: {file: parcels.geojson}  # add `id: COLUMN` where it cannot be guessed
  districts: {file: districts.geojson, code: district}
  streets: {file: streets.geojson, optional: yes}
  # overlays:
  #   - {file: historic.geojson, value: HISTORIC}
  # exclusions:
  #   - {file: floodway.geojson, value: FLOODWAY}
