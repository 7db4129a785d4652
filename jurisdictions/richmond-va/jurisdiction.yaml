# The City of Richmond's zoning ordinance, as rules. The city's terms forbid passing on its GIS layers, so bring your
# own, under the file names below: `groundline ingest bundle richmond-va --data FOLDER`.
id: richmond-va
name: Richmond, Virginia

# Read by a model from a third party's copy of Municode's text, which has not been compared with the official code.
ordinance:
  title: Code of the City of Richmond, Chapter 30, Zoning
  cite_as: Richmond City Code §
  effective: 2025-09-22
  confidence: verified
  # Not shipped. Where the data folder has it, every number is looked for in the section that it cites.
  text: ordinance_ch30_sections.jsonl

# Add `date` from your download, so that a map older than the text is noticed.
map:
  source: City of Richmond GIS

layers:
  optional_columns: [Property_1, TaxExemptC, FullName, StreetType]
  parcels:
    file: Parcels.zip
    id: PIN
    stated_area: LandSqFt
    fields:
      assessed_land: LandValue
      assessed_building: DwellingVa
      assessed_total: TotalValue
      land_use: LandUse
      land_use_detail: Property_1
      exempt: TaxExemptC
    existing_use:
      # The assessor does not say whether a house is attached.
      house: {LandUse: [Single Family]}
      two_family: {LandUse: [Duplex*]}
      multifamily: {LandUse: [Multi-Family]}
      mixed_use: {LandUse: [Mixed-Use]}
      commercial: {LandUse: [Commercial, Office]}
      industrial: {LandUse: [Industrial]}
      institutional: {LandUse: [Institutional, Government]}
      open_space: {LandUse: [Public-Open Space]}
      vacant: {LandUse: [Vacant]}
    principal_street_in: [B-*, UB*, TOD-1, RF-*, RP, CM, DCC, M-*]
  districts:
    file: ZoningDistricts.zip
    code: Name
    # Chapter 30 does not define these suffixes. UB-2 is a district of its own.
    rename: {"UB-P*": UB, "UB-2-P*": UB-2, "B-1-P*": B-1, "B-2-P*": B-2, "B-3-P*": B-3}
  streets:
    file: Centerlines.zip
    name: FullName
    alleys: {StreetType: [4]}
    optional: true
  # The outlines of buildings show party walls and the neighbours' front yards.
  footprints: {file: Structures.zip, optional: true}
  overlays:
    - {file: OldAndHistoricDistricts.zip, value: HISTORIC, optional: true}
    - {file: DesignOverlayDistricts.zip, value: DESIGN, optional: true}
  exclusions:
    # The floodway alone: the city's flood layer also has "Zone X: Outside" shapes, which cover nearly every lot.
    - {file: Floodway.zip, value: FLOODWAY, optional: true}
