# Where no use fits a lot, the first that is permitted there gives the reason.
uses:
  row_house: {name: Townhouse on its own lot, product: townhouse, max_units: 1, party_walls: 2}
  semi_detached: {name: Half of a semi-detached pair, product: townhouse, max_units: 1, party_walls: 1}
  single_family: {name: Single-unit dwelling, product: house, max_units: 1}
  two_family: {name: Two-unit dwelling, product: townhouse, min_units: 2, max_units: 2}
  attached: {name: Group of townhouses, product: townhouse, min_units: 3, needs_subdivision: true}
  # The house zones stop at four units, which are worth building even where they must be small.
  fourplex: {name: Multi-unit dwelling of four units that may be small, product: apartment, min_units: 4, max_units: 4}
  multifamily: {name: Multi-unit dwelling, product: apartment, min_units: 3}
  auxiliary: {name: Auxiliary dwellings above shops, product: apartment, max_units: 8}
  replacement: {name: Same-size replacement of a house on a substandard lot, product: house, max_units: 1, exception: yes}
  retail: {name: Retail shopping establishment, product: retail}
  office: {name: Business and professional office, product: office}
  auto_repair: {name: Light automobile repair}
  catering: {name: Catering operation}
  day_care: {name: Day care center}
  fuel_station: {name: Automobile service station}
  grocery: {name: Grocery or convenience store}
  hotel: {name: Hotel}
  medical_office: {name: Health profession office}
  personal_service: {name: Personal service establishment}
  recreation: {name: Indoor recreation and entertainment}
  restaurant: {name: Restaurant}

facts:
  lot_of_record:
    label: The lot was of record before December 16, 2023
    exempts: true
  free_of_cdd_plan:
    label: No approved plan of a coordinated development district binds the lot
    exempts: true
  frontage_permit:
    label: A special use permit lets the lot do without frontage on a public street
  apartments_before_1978:
    label: The land was zoned RB by February 27, 1973, and held multi-unit buildings before March 28, 1978
  historic_district:
    label: The lot is in the Old and Historic Alexandria District or the Parker-Gray District
  enhanced_transit_area:
    label: The lot is in the enhanced transit area
  metro_walkshed:
    label: The lot is in the Metro half-mile walkshed
  near_metro:
    label: The lot is within 1,000 ft of a Metrorail station
  near_eisenhower:
    label: The lot is within 1,000 ft of the centerline of Eisenhower Avenue
  west_of_peyton:
    label: The lot is west of South Peyton Street, or of Harvard Street on the north side of King Street
  hoffman_tract:
    label: The lot is part of the Hoffman Tract
  beside_offices:
    label: The lot also holds offices
  ground_floor_homes:
    label: An approved site plan lets homes and offices take the ground floor, for its waterfront amenities or its age
  ridge_along_street:
    label: The roof's ridge runs along the street, at a slope like its neighbours'
    default: no
  lower_height_district:
    label: The height district map allows less height than the zone does
  # The lowest height that the ordinance names for any zone or height district is 30 ft.
  height_limit:
    label: Height allowed by the height district map or the small area plan
    unit: ft
    low: 30
    high: 250
  height_district:
    label: The height district, where it is one whose limit is in the text
    options: [potomac_river, king_street_metro, other]
    default: other
  address_street:
    label: The street of the lot's address
    options: [BEAUREGARD, DUKE, KING, MOUNT VERNON, MOUNTVERNON, MT VERNON, PICKETT, SEMINARY, other]
    default: other
  address_side:
    label: The half of the street that the address is in
    options: [N, S, E, W, none]
    default: none
  house_number:
    label: The house number of the lot's address
    unit: number
  building_line:
    label: The stretch of Duke Street, King Street or Mount Vernon Avenue that has a building line
    options: [duke_to_quaker, duke_beyond_quaker, beyond_braddock, none]
  to_centerline:
    label: From the front line to the street's centerline of March 1960
    unit: ft
    high: 150
  recorded_area:
    label: Lot area on the assessor's record
    unit: sq ft
  map_error:
    label: How far short of its recorded width a lot may be drawn on the map
    unit: ft
    high: 10
  width_at_yard:
    label: Lot width at the zone's least front yard
    unit: ft
  base_zone:
    label: The zone whose rules this part of the coordinated development district follows
    options: [R-12, R-2-5, RA, RB, RC, CSL, CG, OC, OCM(50), CRMU/H, I, UT]
  # The city's parcels give no floor area. The strict end takes the standing house to be a very small one.
  standing_floor_area:
    label: Floor area of the standing house
    unit: sq ft
    low: 800
    high: 20000

presumptions:
  - fact: recorded_area
    value: lot_sqft
    basis: No area is on record, so the measured one stands for it
  # Of the houses' lots in R-2-5 that are drawn between 49 and 51 ft wide, about half are drawn under the zone's 50 ft.
  - fact: map_error
    value: 1
    basis: A lot that is drawn within a foot of the minimum was very likely platted at the minimum
  # Section 2-170.2 measures a lot's width at the front yard. With straight sides, the mean width is the one half-way back.
  - fact: width_at_yard
    when: dist_abbr == 'R-20' and lot_type == 'interior' and lot_depth > 2 * 40
    value: lot_frontage + (lot_width - lot_frontage) * 2 * 40 / lot_depth
    basis: &straight_sides The lot's sides are taken to run straight from its front to its rear
  - fact: width_at_yard
    when: dist_abbr == 'R-12' and lot_type == 'interior' and lot_depth > 2 * 35
    value: lot_frontage + (lot_width - lot_frontage) * 2 * 35 / lot_depth
    basis: *straight_sides
  - fact: width_at_yard
    when: dist_abbr == 'R-8' and lot_type == 'interior' and lot_depth > 2 * 30
    value: lot_frontage + (lot_width - lot_frontage) * 2 * 30 / lot_depth
    basis: *straight_sides
  - fact: width_at_yard
    when: dist_abbr in ('R-5', 'R-2-5') and lot_type == 'interior' and lot_depth > 2 * 20
    value: lot_frontage + (lot_width - lot_frontage) * 2 * 20 / lot_depth
    basis: *straight_sides
  - fact: width_at_yard
    value: lot_width
    basis: The lot's mean width stands for it
  - fact: standing_floor_area
    when: building_area <= 20000
    value: building_area
    basis: The floor area that is given for the property is taken to be the house's
  - fact: lot_of_record
    when: existing_use != 'vacant'
    value: yes
    basis: A lot that is in use was very likely recorded before December 2023
  - fact: free_of_cdd_plan
    when: >
      dist_abbr in ('CDD#1', 'CDD#3', 'CDD#5', 'CDD#9', 'CDD#10', 'CDD#16', 'CDD#17')
      and existing_use in ('detached', 'semi_detached', 'row_house')
    value: no
    basis: This district's houses stand on lots that its zone would not allow, so they were very likely built under an approved plan
  - fact: frontage_permit
    when: lot_type == 'landlocked' and existing_units > 0
    value: yes
    basis: A home that stands on a private street or court was very likely approved with it
  - fact: party_walls
    when: existing_use == 'semi_detached'
    value: 1
    basis: The assessor records a semi-detached house, which shares one wall
  - fact: party_walls
    when: existing_use == 'row_house'
    value: 1 if lot_type == 'corner' else 2
    basis: The assessor records a house within a row, which shares a wall on each side that has a neighbour
  - fact: party_walls
    when: existing_use not in ('row_house', 'semi_detached')
    value: 0
    basis: The assessor records no attached house on the lot
  - fact: apartments_before_1978
    when: dist_abbr == 'RB' and existing_use == 'multifamily'
    value: yes
    basis: The RB zone allows no other multi-unit buildings, so those that stand very likely come under this exception
  - fact: apartments_before_1978
    when: dist_abbr == 'RB' and existing_use in ('detached', 'semi_detached', 'row_house')
    value: no
    basis: The lot holds one house
  - fact: ground_floor_homes
    when: dist_abbr == 'W-1' and existing_use in ('detached', 'semi_detached', 'row_house')
    value: yes
    basis: A house that stands in the W-1 zone very likely has such a site plan
  - fact: block_front_yard_mean
    when: dist_abbr in ('RM', 'CD', 'CDD#20')
    value: 0
    basis: No footprints show the block's front yards, and the zone intends its buildings to abut the sidewalk
  - fact: lower_height_district
    value: no
    basis: The height district map is not loaded, and most of the city lies outside the five districts that it limits
  # The house numbers are those of the lots nearest to each junction on the city's map.
  - fact: building_line
    when: address_street == 'DUKE' and house_number >= 3300
    value: "'duke_beyond_quaker'"
    basis: Duke Street passes Quaker Lane at about number 3300
  - fact: building_line
    when: address_street == 'DUKE' and house_number >= 1900
    value: "'duke_to_quaker'"
    basis: Duke Street passes Diagonal Road at about number 1900, and Quaker Lane at about 3300
  - fact: building_line
    when: address_street == 'KING' and house_number >= 3500
    value: "'beyond_braddock'"
    basis: King Street passes Braddock Road at about number 3500
  - fact: building_line
    when: address_street in ('MOUNT VERNON', 'MOUNTVERNON', 'MT VERNON') and house_number >= 1000
    value: "'beyond_braddock'"
    basis: Mount Vernon Avenue passes Braddock Road before number 1000
  - fact: building_line
    when: house_number >= 0
    value: "'none'"
    basis: The lot's house number lies before the stretch that has a building line
  - fact: front_street_width
    value: 150
    basis: No lot is mapped within 150 ft across the street
  - fact: side_street_width
    value: 150
    basis: No lot is mapped within 150 ft across the street
  - fact: to_centerline
    value: front_street_width / 2
    basis: The centerline is taken to run down the middle of the street as it is mapped today
