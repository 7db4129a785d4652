# Rules that reach across zones. Rows with an `effect` apply in the order written.

unlisted_uses: {status: prohibited, cite: 1-200}

requires:
  - text: frontage on a public street, or a special use permit to do without
    test: lot_type != 'landlocked' or frontage_permit
    cite: [2-166, 7-1007]

standards:
  # The standard is held against the mean width. These two rows move it for a tapering lot whose width at the front yard decides otherwise.
  - districts: &house_zones [R-20, R-12, R-8, R-5, R-2-5]
    standard: lot_width
    effect: tighten
    when: lot_width + map_error >= base and lot_frontage + map_error < base and width_at_yard + map_error < base
    min: base + lot_width - width_at_yard
    unit: ft
    note: The lot is too narrow at the front yard, and this is the mean width that it would need
    cite: 2-170.2
  - districts: *house_zones
    standard: lot_width
    effect: relax
    when: lot_width + map_error < base and lot_frontage + map_error >= base and width_at_yard + map_error >= base
    min: lot_width
    unit: ft
    note: The lot meets the minimum at the front yard, where its width is measured
    cite: 2-170.2
  # A lot's lines are the recorded ones, and the map draws many lots a little smaller than that.
  - {standard: lot_width, effect: relax, when: lot_width + map_error >= base, min: lot_width, unit: ft, note: &as_drawn The lot is taken to meet the minimum as it is recorded, cite: 2-170}
  - {standard: lot_frontage, effect: relax, when: lot_frontage + map_error >= base, min: lot_frontage, unit: ft, note: *as_drawn, cite: 2-170}
  - {districts: *house_zones, standard: lot_size, effect: relax, when: recorded_area >= base, min: lot_sqft, unit: sq ft, note: *as_drawn, cite: 2-170}
  - districts: *house_zones
    standard: lot_size
    effect: tighten
    when: 0 < recorded_area < base <= lot_sqft
    min: base * lot_sqft / recorded_area
    unit: sq ft
    note: The recorded area is under the minimum, which is here scaled to the map
    cite: 2-170

  # Yards.
  - except: [RM, POS]
    standard: setback_rear
    for: [single_family, two_family, semi_detached, row_house, attached, fourplex, multifamily, replacement]
    effect: replace
    when: lot_type == 'corner'
    same_as: setback_side_int
    note: A corner lot has two front yards, and the others are side yards
    cite: 2-205
  - {standard: lot_frontage, effect: relax, when: lot_type == 'landlocked' and frontage_permit, min: 0, unit: ft, cite: 7-1007}

  # The height district map, which may only lower a zone's height.
  - except: *house_zones
    standard: height
    for: [fourplex, multifamily, auxiliary, retail, office]
    effect: tighten
    when: lower_height_district
    max: height_limit
    unit: ft
    cite: 6-402

  - {standard: height, effect: tighten, when: height_district == 'potomac_river', max: 50 if special_permit else 30, unit: ft, cite: 6-404(A)}
  - {standard: height, effect: tighten, when: height_district == 'king_street_metro', max: 77, unit: ft, cite: 6-405(A)}

  # A building may be twice as high as it stands back from the centerline. Houses are too low for that to matter.
  - except: *house_zones
    standard: setback_front
    for: &tall [multifamily, auxiliary, retail, office]
    effect: tighten
    when: lot_type != 'landlocked'
    min: (height - front_street_width) / 2
    unit: ft
    note: &from_the_centerline The centerline is taken to run down the middle of the street as it is mapped today
    cite: 6-403(A)
  - {except: *house_zones, standard: setback_side_ext, for: *tall, effect: tighten, when: lot_type == 'corner', min: (height - side_street_width) / 2, unit: ft, note: *from_the_centerline, cite: 6-403(A)}

  # Building lines. A lot's front is on the street of its address.
  - standard: setback_front
    effect: tighten
    when: lot_type != 'landlocked' and address_street in ('MOUNT VERNON', 'MOUNTVERNON', 'MT VERNON') and building_line == 'beyond_braddock'
    min: 10
    unit: ft
    cite: 7-1006(A)
  - standard: setback_front
    effect: tighten
    when: lot_type != 'landlocked' and address_street == 'DUKE' and building_line != 'none'
    min: (60 if building_line == 'duke_to_quaker' else 75) - to_centerline
    unit: ft
    cite: 7-1006(B)
  - {standard: setback_front, effect: tighten, when: "lot_type != 'landlocked' and address_street == 'KING' and building_line == 'beyond_braddock'", min: 75 - to_centerline, unit: ft, cite: 7-1006(C)}
  - {standard: setback_front, effect: tighten, when: "lot_type != 'landlocked' and address_street == 'SEMINARY'", min: 60 - to_centerline, unit: ft, cite: 7-1006(D)}
  - {standard: setback_front, effect: tighten, when: "lot_type != 'landlocked' and address_street == 'BEAUREGARD'", min: 80 - to_centerline, unit: ft, cite: 7-1006(E)}
  - {standard: setback_front, effect: tighten, when: "lot_type != 'landlocked' and address_street == 'PICKETT' and address_side == 'S'", min: 50 - to_centerline, unit: ft, cite: 7-1006(F)}

  # Auxiliary dwellings are part of a commercial building, and a shop of over 20,000 sq ft needs a special use permit.
  - {except: *house_zones, standard: commercial_stories, for: auxiliary, min: 1, unit: stories, cite: 2-136.2}
  - districts: [CL, CC, CSL, CG, CD, CD-X, OC, OCM(50), OCM(100), OCH, I, CRMU/L, CRMU/M, CRMU/H, CRMU/X]
    standard: floor_area
    for: retail
    when: not special_permit
    max: 20000
    unit: sq ft
    note: For one establishment
    cite: [4-102(K), 4-202(J), 4-302(J), 4-402(K), 4-502(M), 4-602(K), 4-802(K), 4-902(K), 4-1002(K), 4-1102(M), 4-1202(V.2), 5-102(H), 5-202(H), 5-302(H), 5-402(A.10)]

  # Accessory dwellings.
  - {standard: accessory_units, for: &with_accessory [single_family, two_family, semi_detached, row_house, replacement], max: 1, unit: units, cite: 7-203(B)}
  - standard: accessory_size
    for: *with_accessory
    max: 350 if lot_sqft <= 2500 else 500
    unit: sq ft
    note: For the first floor of a separate building, which may instead be a third of the house's
    cite: 7-203(C)(1)

  # Parking. Bedrooms after a dwelling's second are not counted.
  - {standard: parking, for: &small [single_family, two_family, semi_detached, row_house, attached, fourplex, replacement], min: &small_parking "0 if enhanced_transit_area else 0.5 * total_units", unit: spaces, cite: 8-200(A)(1)}
  - {standard: parking, for: multifamily, when: total_units <= 4, min: *small_parking, unit: spaces, cite: 8-200(A)(1)}
  - {standard: parking, for: multifamily, min: "(0.8 if metro_walkshed else 1) * min(total_bedrooms, 2 * total_units)", unit: spaces, cite: 8-200(A)(2)}
  - {except: KR, standard: parking, for: auxiliary, min: 0 if enhanced_transit_area else 0.75 * fl_area / 1000, unit: spaces, cite: 8-200(A)(16)(c)}
  - {standard: parking, for: [retail, office], min: (0.25 if enhanced_transit_area else 0.75) * fl_area / 1000, unit: spaces, cite: [8-200(A)(16), 8-200(A)(19)]}

  # Substandard lots in the house zones. A standing house may be replaced at its size, and anything more needs a permit.
  - {districts: *house_zones, standard: lot_size, for: replacement, effect: relax, min: 0, unit: sq ft, cite: 12-901(B)}
  - {districts: *house_zones, standard: &frontage [lot_width, lot_frontage], for: replacement, effect: relax, min: 0, unit: ft, cite: 12-901(B)}
  - {districts: *house_zones, standard: floor_area, for: replacement, max: 1.1 * standing_floor_area, unit: sq ft, cite: 12-901(B)(1)}
  - {districts: *house_zones, standard: setback_side_other, for: replacement, when: existing_use == 'semi_detached', min: 0, unit: ft, note: The party wall stays, cite: 12-901(B)}
  - {districts: *house_zones, standard: lot_size, effect: relax, when: special_permit, min: 0, unit: sq ft, cite: [12-401, 12-402, 12-901(C)]}
  - {districts: *house_zones, standard: *frontage, effect: relax, when: special_permit, min: 0, unit: ft, cite: [12-401, 12-402, 12-901(C)]}

  # Land with an approved CDD plan may be developed only under that plan, and so loses its zone's dwellings by right.
  - districts: &coordinated ["CDD#1", "CDD#2", "CDD#3", "CDD#4", "CDD#5", "CDD#6", "CDD#7", "CDD#8", "CDD#9", "CDD#10", "CDD#11", "CDD#12", "CDD#13", "CDD#14", "CDD#15", "CDD#16", "CDD#17", "CDD#17a", "CDD#19", "CDD#20", "CDD#21", "CDD#22", "CDD#23", "CDD#24", "CDD#25", "CDD#26", "CDD#27", "CDD#28", "CDD#29", "CDD#30", "CDD#31"]
    standard: units
    effect: tighten
    when: not free_of_cdd_plan and not special_permit
    max: 0
    unit: units
    note: An approved plan is the only way to develop the land that it covers
    cite: 5-603(A)(2)

  # A CDD special use permit puts the district's own plan in place of its zone's rules. That plan is not in the ordinance, so only
  # one house is sized that way, to show that it is the permit which such a house needs.
  - districts: &planned ["CDD#1", "CDD#3", "CDD#4", "CDD#5", "CDD#7", "CDD#9", "CDD#10", "CDD#16", "CDD#17", "CDD#21", "CDD#22"]
    standard: [lot_size, lot_size_per_unit]
    for: &one_house [single_family, semi_detached, row_house]
    effect: relax
    when: special_permit
    min: 0
    unit: sq ft
    cite: 5-602(D)
  - {districts: *planned, standard: [lot_width, lot_frontage, setback_front, setback_side_ext, setback_side_int, setback_rear], for: *one_house, effect: relax, when: special_permit, min: 0, unit: ft, cite: 5-602(D)}
  - {districts: *planned, standard: open_space, for: *one_house, effect: relax, when: special_permit, min: 0, unit: percent, cite: 5-602(D)}
  - {districts: *planned, standard: density, for: *one_house, effect: relax, when: special_permit, max: total_units / lot_area, unit: units/acre, cite: 5-602(D)}
  - {districts: *planned, standard: far, for: *one_house, effect: relax, when: special_permit, max: stories, unit: ratio, cite: 5-602(D)}

  # Lots of record in the other zones. One that is too small for a kind of house may have it all the same...
  - districts: &record_zones [RA, RB, RM, CL, CSL, CD, CD-X, OC, OCM(50), OCM(100), OCH, CRMU/L, CRMU/H, CRMU/X]
    standard: lot_size_per_unit
    for: &record_uses [single_family, two_family, semi_detached, row_house]
    effect: relax
    when: lot_of_record
    min: 0
    unit: sq ft
    cite: 12-1000
  - {districts: *record_zones, standard: *frontage, for: *record_uses, effect: relax, when: lot_of_record, min: 0, unit: ft, cite: 12-1000}
  - {districts: *record_zones, standard: density, for: *record_uses, effect: relax, when: lot_of_record, max: 2 / lot_area, unit: units/acre, cite: 12-1000}

  # ...with a floor area ratio of 1.50 and a height of 35 ft, whatever its zone allows. Each pair of rows restates what is too small.
  - districts: [RA, RB]
    standard: far
    for: single_family
    effect: replace
    when: &ra_single "lot_of_record and (lot_sqft < 1980 or min(lot_width, lot_frontage) < 50)"
    max: 1.50
    unit: ratio
    cite: &ra_single_cite [12-1000(A), 3-605, 3-705]
  - {districts: [RA, RB], standard: height, for: single_family, effect: replace, when: *ra_single, max: 35, unit: ft, cite: *ra_single_cite}
  - districts: [RA, RB]
    standard: far
    for: two_family
    effect: replace
    when: &ra_two "lot_of_record and (lot_sqft < 1980 + 1980 or min(lot_width, lot_frontage) < 50)"
    max: 1.50
    unit: ratio
    cite: &ra_two_cite [12-1000(A), 3-605, 3-705]
  - {districts: [RA, RB], standard: height, for: two_family, effect: replace, when: *ra_two, max: 35, unit: ft, cite: *ra_two_cite}
  - districts: [RA, RB]
    standard: far
    for: semi_detached
    effect: replace
    when: &ra_half "lot_of_record and (lot_sqft < 1980 or min(lot_width, lot_frontage) < 25)"
    max: 1.50
    unit: ratio
    cite: &ra_half_cite [12-1000(A), 3-605, 3-705]
  - {districts: [RA, RB], standard: height, for: semi_detached, effect: replace, when: *ra_half, max: 35, unit: ft, cite: *ra_half_cite}
  - districts: [RA, RB, CL, CSL]
    standard: far
    for: row_house
    effect: replace
    when: &ra_row "lot_of_record and (lot_sqft < 1980 or min(lot_width, lot_frontage) < (38 if lot_type == 'corner' else 26 if party_walls == 1 else 18))"
    max: 1.50
    unit: ratio
    cite: &ra_row_cite [12-1000(A), 3-605, 3-705, 4-105, 4-305]
  - {districts: [RA, RB, CL, CSL], standard: height, for: row_house, effect: replace, when: *ra_row, max: 35, unit: ft, cite: *ra_row_cite}
  - districts: [RM, CD]
    standard: far
    for: [single_family, semi_detached]
    effect: replace
    when: &rm_single "lot_of_record and (lot_sqft < 1452 or min(lot_width, lot_frontage) < 25)"
    max: 1.50
    unit: ratio
    cite: &rm_single_cite [12-1000(A), 3-1105, 4-505]
  - {districts: [RM, CD], standard: height, for: [single_family, semi_detached], effect: replace, when: *rm_single, max: 35, unit: ft, cite: *rm_single_cite}
  - districts: [RM, CD]
    standard: far
    for: two_family
    effect: replace
    when: &rm_two "lot_of_record and (lot_sqft < 1452 + 1452 or min(lot_width, lot_frontage) < 25)"
    max: 1.50
    unit: ratio
    cite: &rm_two_cite [12-1000(A), 3-1105, 4-505]
  - {districts: [RM, CD], standard: height, for: two_family, effect: replace, when: *rm_two, max: 35, unit: ft, cite: *rm_two_cite}
  - districts: [RM, CD, CRMU/X]
    standard: far
    for: row_house
    effect: replace
    when: &rm_row "lot_of_record and (lot_sqft < 1452 or min(lot_width, lot_frontage) < 18)"
    max: 1.50
    unit: ratio
    cite: &rm_row_cite [12-1000(A), 3-1105, 4-505, 5-404]
  - {districts: [RM, CD, CRMU/X], standard: height, for: row_house, effect: replace, when: *rm_row, max: 35, unit: ft, cite: *rm_row_cite}
  - districts: [CL, CSL, CD-X, OC, OCM(50), OCM(100), OCH, CRMU/L, CRMU/H, CRMU/X]
    standard: far
    for: [single_family, two_family]
    effect: replace
    when: &cl_single "lot_of_record and (lot_sqft < 5000 or min(lot_width, lot_frontage) < 50)"
    max: 1.50
    unit: ratio
    cite: &cl_single_cite [12-1000(A), 4-105, 4-305, 4-605, 4-805, 4-905, 4-1005, 4-1105, 5-111, 5-311, 5-404]
  - {districts: [CL, CSL, CD-X, OC, OCM(50), OCM(100), OCH, CRMU/L, CRMU/H, CRMU/X], standard: height, for: [single_family, two_family], effect: replace, when: *cl_single, max: 35, unit: ft, cite: *cl_single_cite}
  - districts: [CL, CSL, CD-X, OC, OCM(50), OCM(100), OCH, CRMU/L, CRMU/H, CRMU/X]
    standard: far
    for: semi_detached
    effect: replace
    when: &cl_half "lot_of_record and (lot_sqft < 2500 or min(lot_width, lot_frontage) < 25)"
    max: 1.50
    unit: ratio
    cite: &cl_half_cite [12-1000(A), 4-105, 4-305, 4-605, 4-805, 4-905, 4-1005, 4-1105, 5-111, 5-311, 5-404]
  - {districts: [CL, CSL, CD-X, OC, OCM(50), OCM(100), OCH, CRMU/L, CRMU/H, CRMU/X], standard: height, for: semi_detached, effect: replace, when: *cl_half, max: 35, unit: ft, cite: *cl_half_cite}
  - districts: CD-X
    standard: far
    for: row_house
    effect: replace
    when: &cdx_row "lot_of_record and (lot_sqft < 1245 or min(lot_width, lot_frontage) < 18)"
    max: 1.50
    unit: ratio
    cite: &cdx_row_cite [12-1000(A), 4-605]
  - {districts: CD-X, standard: height, for: row_house, effect: replace, when: *cdx_row, max: 35, unit: ft, cite: *cdx_row_cite}
  - districts: OC
    standard: far
    for: row_house
    effect: replace
    when: &oc_row "lot_of_record and (lot_sqft < 1600 or (not historic_district and 22 * lot_area < 1) or min(lot_width, lot_frontage) < (38 if lot_type == 'corner' else 26 if party_walls == 1 else 18))"
    max: 1.50
    unit: ratio
    cite: &oc_row_cite [12-1000(A), 4-805, 4-806]
  - {districts: OC, standard: height, for: row_house, effect: replace, when: *oc_row, max: 35, unit: ft, cite: *oc_row_cite}
  - districts: [OCM(50), OCM(100), OCH]
    standard: far
    for: row_house
    effect: replace
    when: &ocm_row "lot_of_record and (lot_sqft < 800)"
    max: 1.50
    unit: ratio
    cite: &ocm_row_cite [12-1000(A), 4-905, 4-1005, 4-1105]
  - {districts: [OCM(50), OCM(100), OCH], standard: height, for: row_house, effect: replace, when: *ocm_row, max: 35, unit: ft, cite: *ocm_row_cite}

  # A narrow lot has no side yards, so a building there would stand against its neighbour's party wall.
  - districts: *record_zones
    standard: lot_width
    for: [single_family, two_family]
    effect: tighten
    when: party_walls > 0
    min: 25
    unit: ft
    note: These dwellings are detached, which one that stands against a party wall is not
    cite: [2-139, 2-140, 3-706(A)(3)(e), 3-1106(A)(2)(c)]

nonconforming:
  - may: rebuild
    districts: [RC, RCX]
    when: existing_use in ('detached', 'semi_detached')
    text: A single-unit or two-unit dwelling from before June 24, 1992 may be redeveloped under the rules that it was built to
    cite: [3-807(A), 3-907(A)]
  - may: rebuild
    when: existing_use != 'vacant'
    text: A lawful building that no longer complies may be rebuilt, if it gains no floor area, dwellings or height
    cite: 12-102(B)

not_encoded:
  - {text: "Projections into yards, and rooftop structures above the height limit", cite: [7-202, 6-403(B)]}
  - text: Mount Vernon Avenue, Duke Street, King Street, Seminary Road, Beauregard Street and South Pickett Street have building lines, which are applied only to lots with an address there
    cite: 7-1006
  - {text: "Half of an alley counts toward a rear yard's setback ratio, and upper floors may step back to meet a ratio", cite: [7-1003, 2-193]}
  - {text: "Lot width is measured at the front yard, and is here the lot's mean width", cite: 2-170.2}
  - {text: "One structure may hold eight townhouses, so a lot that has more needs several", cite: 7-1600(A)}
  - {text: "Basements, stairs, porches and some garages are not counted as floor area", cite: 2-145}
  - {text: "Parking may be reduced or waived, it has maximums, and it must meet rules of layout and access", cite: [8-100, 8-200, 8-300]}
  - {text: A special use permit can add 30% of floor area or density for affordable housing, cite: 7-703}
  - {text: The floodplain's rules, cite: 6-306}
  - {text: "In a historic district, the board of architectural review must approve building and demolition", cite: [10-103, 10-203]}
  - districts: [R-20, R-12, R-8, R-5, R-2-5, RA, RB, CL, CC, CSL, CG, CD-X, OC, OCM(50), OCM(100), OCH, CRMU/L, CRMU/M, CRMU/H]
    text: A home's front yard may also be no deeper than its neighbours' deepest
    cite: 2-122.1
  - {districts: *house_zones, text: "A replacement may be no higher than the house that it replaces, and is read as one dwelling", cite: 12-901(B)}
  - {districts: *house_zones, text: "A vacant substandard lot can have a permit only if it is old enough and its owner has held no land beside it", cite: [12-401, 12-402]}
  - districts: *coordinated
    text: "With a CDD special use permit, the district's own plan sets the uses, floor area and height"
    cite: 5-602
