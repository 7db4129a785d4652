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

# Each figure is worked out from the city's own records, and is no official rate.
money:
  tax.rate:
    value: 0.0061
    source: The median of tax billed over assessed value, for 599 homes and apartment buildings in the assessor's FY2022 table
  cost.location_factor:
    value: 1.3
    source: The median cost declared on 58 Cambridge permits of 2018 to 2026 for four or more dwellings, $292 a sq ft, over the shipped $224
  conversion.living_share:
    value: 0.64
    source: The FY2014 gross area takes in cellars and porches. It is 1.56 times the FY2022 living area, at the median of the lots in both tables
  land.assessment_year:
    value: 2014
    source: The fiscal year of the assessor's layer
  land.assessment_ratio:
    value: 0.45
    source: The median of the FY2014 assessment over the price, for 119 sales of homes and apartment buildings in 2019 and 2020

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
      existing_stories: BldgStories
      existing_units: Occupancy
    # That column counts an apartment building's dwellings. Elsewhere it counts tenants or beds, or holds a code.
    dwellings_not_counted: {UseCode: ["0*", "12*", "90*", "91*", "93*", "94*", "95*", "96*"]}
    whole_building: {UseDescription: [CONDO-BLDG]}
    # By the state's property type codes. A leading 0 marks a mixed use, and the 900s are exempt.
    existing_use:
      mixed_use: {UseCode: ["0*"]}
      vacant: {UseCode: ["130", "131", "132*", "106", "1061", "1062", "39*", "44*"], UseDescription: ["Vac*nt*"]}
      parking: {UseCode: ["336", "337", "339", "1028", "1067"]}
      two_family: {UseCode: ["104", "1094"]}
      multifamily: {UseCode: ["102*", "105", "109", "1095", "1098", "11*", "12*"]}
      # With the exempt institutions go the taxed ones: nursing homes, lodges, clubs and public utilities.
      institutional: {UseCode: ["94*", "95*", "96*", "304", "353", "375", "42*", "43*"]}
      commercial: {UseCode: ["3*", "140"]}
      industrial: {UseCode: ["4*"]}
      open_space: {UseCode: ["910*"]}
      other: {UseCode: ["9*"]}
      row_house: {StyleDesc: [ROW, TOWNHOUSE]}
      semi_detached: {StyleDesc: [ROW-END, TOWNHSE-END, SEMIDETACHED]}
      house: {UseCode: ["101", "1014", "1091"]}
    dwellings:
      0: {UseCode: ["3*", "4*", "140", "1028", "1067"]}
      1: {UseCode: ["101", "0101", "1091", "102", "0102", "1021"]}
      2: {UseCode: ["104", "0104", "1094", "1014"]}
      3: {UseCode: ["105", "0105", "1095"]}
    exempt: {UseCode: ["9*"]}
  districts:
    file: zoning_districts_2026.geojson
    code: ZONE_TYPE
  streets:
    file: street_centerlines.geojson.gz
    name: Street
  # These cover East Cambridge and Kendall Square alone.
  footprints: {file: footprints_east_cambridge_kendall.parquet, only: {TYPE: [BLDG, OUTBLDG]}, optional: true}
  overlays:
    - {file: zoning_overlays.geojson, code: Name}
    - {file: historic_districts.geojson, value: HISTORIC}
    - {file: flood_100yr.geojson, value: FLOOD-100}
  exclusions:
    - {file: flood_100yr.geojson, value: FLOODWAY, only: {zone_subty: [FLOODWAY]}}
