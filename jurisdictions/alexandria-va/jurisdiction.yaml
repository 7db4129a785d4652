# The City of Alexandria's zoning ordinance, as rules. `groundline ingest bundle alexandria-va` fetches the city's layers from
# the URLs below, which third parties list and which have not been tested. `--data FOLDER` reads the files named here instead.
id: alexandria-va
name: Alexandria, Virginia

# Read by a model from a third party's copy of Municode's text. That copy lacks section 3-1108, it has not been compared with
# the official code, and the city has amended the ordinance since.
ordinance:
  title: City of Alexandria Zoning Ordinance
  cite_as: Alexandria Zoning Ordinance §
  effective: 2025-06-14
  confidence: verified
  # Not shipped. Where the data folder has it, every number is looked for in the section that it cites.
  text: ordinance_sections.jsonl

map:
  source: City of Alexandria GIS

layers:
  optional_columns: [ST_NAME, ST_DIR, ST_NUM]
  parcels:
    file: parcels_2025_08.parquet
    url: https://services2.arcgis.com/ChYV69FhfjwkvRmy/arcgis/rest/services/Alexandria_Parcels/FeatureServer/0
    id: PID_RE
    address: ADDRESS_GIS
    district: ZONING
    stated_area: LAND_SF
    fields: {land_use: LANDDESC}
    facts: {recorded_area: LAND_SF, address_street: ST_NAME, address_side: ST_DIR, house_number: ST_NUM}
    corner_front: address
    existing_use:
      detached: {LANDDESC: [DETACHED HOUSE]}
      # The assessor also gives this class to the end house of a row.
      semi_detached: {LANDDESC: [SEMI-DETACHED HOUSE]}
      row_house: {LANDDESC: [ROW (TOWNHOUSE)]}
      multifamily:
        LANDDESC: [CONDO (GARDEN), CONDO (HI-RISE), CONDO (TOWNHOUSE), GARDEN APT*, MED RISE*, HI-RISE*, SMALL APTS, COOPERATIVE]
      commercial:
        LANDDESC:
          - GENERAL COMMERCIAL
          - "*OFFICE BUILDING*"
          - CONDO/OFFICE
          - RETAIL CONDO
          - "*FOOD"
          - REPAIR SERVICES
          - HOTEL AND MOTEL
          - EXTENDED STAY
          - SHOPPING CENTERS
          - FINANCIAL INST
          - SERVICE STATIONS
          - GAS KIOSK
          - AUTO DEALERSHIP
          - "* STORE"
          - FUNERAL HOME
          - VETERINARY CLINIC
      industrial: {LANDDESC: [OFFICE/COMM WHSE, SELF STORAGE FACILITY, INDUST*]}
      institutional:
        LANDDESC:
          - "*RELIGIOUS"
          - PRIVATE ED INSTS.
          - ED. PUBLIC SCHOOLS
          - ST. ED. INSTITUTIONS
          - FACULTY/STF HOUSING
          - CHARITABLE
          - CITY GOVT BLDGS
          - CITY LIBRARIES
          - CITY REC/CUL/CENTERS
          - HOSPITALS
          - NURSING HOME
      open_space: {LANDDESC: [CITY PKS/PLAYGROUNDS, "*CEMETERIES"]}
      parking: {LANDDESC: [CITY PARKING, PARKING GARAGE, CONDO PARKING SPACE]}
      vacant: {LANDDESC: ["*VACANT LAND*"]}
      # These say who owns the land, or that it is part of another parcel, and not what stands on it.
      other: {LANDDESC: [ALEX.REDV.HOUS.AUTH, SUB-PARCEL, RES SUB PARCEL, BOARDS/COMMISSIONS, WASH METRO*, FEDERAL, "*/GENERAL", "* SCC", "*RAILROAD*", SANITATION AUTHORITY, CITY LEASED*, CITY AVAILABLE*]}
    dwellings:
      1: {LANDDESC: [DETACHED HOUSE, SEMI-DETACHED HOUSE, ROW (TOWNHOUSE), CONDO (GARDEN), CONDO (HI-RISE), CONDO (TOWNHOUSE)]}
    # The layer has no column for exemption, so it is read from the classes of public, religious and charitable owners.
    exempt:
      LANDDESC: [CITY *, "*RELIGIOUS", "*ED INSTS.", "*ED. *", FACULTY/STF HOUSING, CHARITABLE, "*CEMETERIES", ALEX.REDV.HOUS.AUTH, BOARDS/COMMISSIONS, WASH METRO*, FEDERAL, "*/GENERAL", SANITATION AUTHORITY]
    whole_building: {LANDDESC: [CONDO MASTER CARDS]}
  # It places the lots that have no code, and divides those that have two.
  districts:
    file: zoning.zip
    url: https://opendata.arcgis.com/api/v3/datasets/2e5d0470125642bda67f4e78dfe52f89_0/downloads/data?format=shp&spatialRefId=4326&where=1%3D1
    optional: true
  streets:
    file: streets.geojson
    url: https://services2.arcgis.com/ChYV69FhfjwkvRmy/arcgis/rest/services/Transport%20Streets/FeatureServer/0
    optional: true
  footprints:
    file: buildings.geojson
    url: https://services2.arcgis.com/ChYV69FhfjwkvRmy/arcgis/rest/services/Building/FeatureServer/0
    optional: true
  overlays:
    - file: historic_districts.zip
      url: https://opendata.arcgis.com/api/v3/datasets/e6dcc5ba69ec47e08498210fa4705c49_0/downloads/data?format=shp&spatialRefId=4326&where=1%3D1
      value: HISTORIC
      fact: historic_district
      optional: true
