uses:
  single_family: {name: Single-family detached dwelling, product: house, max_units: 1}
  two_family: {name: Two-family detached dwelling, product: townhouse, min_units: 2, max_units: 2}
  attached: {name: Single-family attached dwellings, product: townhouse, min_units: 2, needs_subdivision: true}
  multifamily: {name: Multifamily dwelling, product: apartment, min_units: 3}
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
  affordable_bonus:
    label: The scheme takes up the affordable dwelling unit bonus
    default: no
  abutting_front_yard:
    label: Front yard of the abutting building that governs, or 0 with none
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
  side_near_r:
    label: A side lot line abuts, or is across an alley from, an R district
    adjoins: {districts: R-*, line: side, across_alley: yes}
  rear_near_r:
    label: The rear lot line abuts, or is across an alley from, an R district
    adjoins: {districts: R-*, line: rear, across_alley: yes}
