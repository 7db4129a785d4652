# The City of Cambridge's own map layers (public domain, Open Data Commons PDDL 1.0), with Residence C-1 rules taken
# from summaries. The layers are not shipped: `groundline ingest bundle cambridge-ma --data FOLDER`.
id: cambridge-ma
name: Cambridge, Massachusetts

draft: The zoning ordinance's text has not been read. The C-1 rules come from summaries, and no other district is encoded.

ordinance:
  title: Cambridge Zoning Ordinance, as amended on 10 February 2025
  effective: 2025-02-10
  confidence: provisional

sources:
  announcement:
    title: City of Cambridge, announcement of citywide multifamily zoning
    url: https://cambridgema.gov/News/detail?path=%2Fsitecore%2Fcontent%2Fhome%2Fcdd%2Fnews%2F2025%2F2%2Fzoningformultifamilyhousingcitywide
  proposal:
    title: City of Cambridge, page on the multifamily housing proposal
    url: https://www.cambridgema.gov/CDD/Projects/Zoning/multifamilyhousing
  map:
    title: City of Cambridge GIS map layers
  unchecked:
    title: General knowledge, not checked against any source

map:
  source: City of Cambridge GIS (2026 zoning map; parcels and assessments of fiscal year 2014)
  # The latest edit that the zoning layer records. The parcels are twelve years older.
  date: 2026-01-30

layers:
  parcels:
    file: parcels_fy2014.topojson
    id: ML
    # Shapes with no map number, such as "--RR", and railway land are not lots.
    rights_of_way: {ML: ["--R*", "--MD", "--S*", "*-RR*"]}
  assessor:
    file: assessments_fy2014.csv.gz
    id: ML
    address: Location
    fields:
      assessed_land: TotalAppraisedLandValue
      assessed_building: TotalAppraisedImprovements
      assessed_total: TotalAppraisedParcelValue
      building_area: GrossArea
      year_built: AYBYrBuilt
      land_use: UseDescription
    whole_building: {UseDescription: [CONDO-BLDG]}
  districts:
    file: zoning_districts_2026.geojson
    code: ZONE_TYPE
  streets:
    file: street_centerlines.geojson.gz
    name: Street
  overlays:
    - {file: zoning_overlays.geojson, code: Name}
    - {file: historic_districts.geojson, value: HISTORIC}
    - {file: flood_100yr.geojson, value: FLOOD-100}
  exclusions:
    - {file: flood_100yr.geojson, value: FLOODWAY, only: {zone_subty: [FLOODWAY]}}
