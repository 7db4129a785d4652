uses:
  row_house: {name: Single-family attached dwelling on its own lot, product: townhouse, max_units: 1, party_walls: 2}
  single_family: {name: Single-family detached dwelling, product: house, max_units: 1}
  two_family: {name: Two-family detached dwelling, product: townhouse, min_units: 2, max_units: 2}
  two_family_attached: {name: Two-family attached dwelling, product: townhouse, min_units: 2, max_units: 2, party_walls: 2}
  attached: {name: Single-family attached dwellings, product: townhouse, min_units: 2, needs_subdivision: true}
  multifamily: {name: Multifamily dwelling, product: apartment, min_units: 3}
  mixed_use: {name: Dwellings above shops, product: apartment}
  retail: {name: Retail store, product: retail}
  office: {name: Offices, product: office}
  art_gallery: {name: Art gallery}
  auto_repair: {name: Auto service center}
  bank: {name: Bank}
  brewery: {name: Brewery or distillery}
  catering: {name: Catering business}
  contractor: {name: Contractor's shop}
  day_care: {name: Day nursery}
  fuel_station: {name: Service station}
  grocery: {name: "Grocery, convenience store or retail bakery"}
  hotel: {name: Hotel}
  laundry: {name: Laundromat or dry cleaning pick-up station}
  medical_office: {name: Medical or dental office or clinic}
  nightclub: {name: Nightclub}
  personal_service: {name: Personal service business}
  pet_service: {name: Pet shop or veterinary clinic}
  recreation: {name: Commercial recreation and entertainment}
  restaurant: {name: Restaurant or cafe}

facts:
  lot_of_record:
    label: The lot was legally recorded before the requirements took effect
    exempts: true
  reversed_corner:
    label: The lot's side street runs on past the front of the lot behind it
  access_easement:
    label: An approved, recorded easement joins the lot to a public street
  transitional_site:
    label: The lot is within 50 ft of an R district that fronts on the same block
  two_story_block:
    label: The block is mostly under three stories, and no neighbor is over two
  commercial_before_1943:
    label: The use is in an existing building that was commercial before May 19, 1943
  beneath_other_use:
    label: The use is on the ground floor of a building devoted to another permitted use
  ground_floor_business:
    label: The building's street frontage is given to another permitted use
  street_oriented_frontage:
    label: The zoning map marks the lot's street as street-oriented commercial frontage
  hull_or_commerce:
    label: The lot fronts on Hull Street or Commerce Road
  taller_neighbour:
    label: A building on the lot or beside it is over three stories
  affordable_bonus:
    label: The scheme takes up the affordable dwelling unit bonus
    default: no
  abutting_front_yard:
    label: Front yard of the abutting building that governs, or 0 with none
    unit: ft
    high: 500
  deeper_front_yard:
    label: Average front yard of the neighbors, where it is deeper than the district's
    unit: ft
    high: 500
  front_to_centerline:
    label: From the front lot line to the street's centerline
    unit: ft
    high: 500
  side_to_centerline:
    label: From the street side lot line to the street's centerline
    unit: ft
    high: 500
  side_abuts_r_or_ro:
    label: A side lot line abuts an R or RO district
    adjoins: {districts: [R-*, RO-*], line: side}
  rear_near_r_or_ro:
    label: The rear lot line abuts, or is across an alley from, an R or RO district
    adjoins: {districts: [R-*, RO-*], line: rear, across_alley: yes}
  side_near_r_or_ro:
    label: A side lot line abuts, or is across an alley from, an R or RO district
    adjoins: {districts: [R-*, RO-*], line: side, across_alley: yes}
  side_near_ro:
    label: A side lot line abuts, or is across an alley from, an RO district
    adjoins: {districts: RO-*, line: side, across_alley: yes}
  rear_near_ro:
    label: The rear lot line abuts, or is across an alley from, an RO district
    adjoins: {districts: RO-*, line: rear, across_alley: yes}
  side_near_r:
    label: A side lot line abuts, or is across an alley from, an R district
    adjoins: {districts: R-*, line: side, across_alley: yes}
  rear_near_r:
    label: The rear lot line abuts, or is across an alley from, an R district
    adjoins: {districts: R-*, line: rear, across_alley: yes}

presumptions:
  - fact: lot_of_record
    when: existing_use not in ('vacant', 'open_space', 'parking', 'other')
    value: yes
    basis: A lot that holds a building was very likely recorded before today's minimums took effect
  - fact: access_easement
    when: lot_type == 'landlocked' and existing_use not in ('vacant', 'open_space', 'parking', 'other')
    value: yes
    basis: A building that stands on a lot with no street very likely has lawful access
  # Footprints decide these where they are loaded. A detached house needs 3 ft on each side, which these lots cannot spare.
  - fact: party_walls
    when: existing_use not in ('vacant', 'open_space', 'parking', 'other') and lot_width < 20 and lot_type != 'corner'
    value: 2
    basis: A building on an inner lot under 20 ft wide very likely stands within a row
  - fact: party_walls
    when: existing_use not in ('vacant', 'open_space', 'parking', 'other') and lot_width < 24
    value: 1
    basis: A building on a lot under 24 ft wide very likely shares at least one wall
  - fact: party_walls
    value: 0
    basis: Nothing on record shows that a building on the lot shares a wall
  - fact: abutting_front_yard
    when: neighbour_front_yard_min < 500
    value: neighbour_front_yard_min
    basis: The nearest footprints on the same street are taken to be those of the abutting buildings
  - fact: deeper_front_yard
    when: neighbour_front_yard < 500
    value: neighbour_front_yard
    basis: The neighbors' footprints are taken to show their main walls
  - fact: deeper_front_yard
    value: 0
    basis: No footprints show that the neighbors stand further back than the district requires
  - fact: front_to_centerline
    when: front_street_width < 1000
    value: front_street_width / 2
    basis: The centerline is taken to run down the middle of the street
  - fact: side_to_centerline
    when: side_street_width < 1000
    value: side_street_width / 2
    basis: The centerline is taken to run down the middle of the street
