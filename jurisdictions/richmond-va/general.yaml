# Articles III and VI: rules that reach across districts. Rows with an `effect` apply in the order written.

unlisted_uses: {status: prohibited, cite: 30-300}

requires:
  - text: frontage on a public street, or an approved easement to one
    test: lot_type != 'landlocked' or access_easement
    cite: 30-610.1

standards:
  # Corner lots. A street side yard is due only where side yards are.
  - districts: [R-6, R-7, R-8]
    standard: setback_side_ext
    for: [single_family, two_family, row_house, two_family_attached, attached]
    min: 0
    unit: ft
    cite: 30-630.1(a)(3)
  - {districts: &no_rear_yard [R-63, UB-2, B-4, B-5, B-6, B-7, RP], standard: setback_side_ext, min: 0, unit: ft, cite: 30-630.1(e)}
  - {districts: [UB, B-1, B-2, B-3], standard: setback_side_ext, when: side_abuts_r_or_ro, min: 10, unit: ft, cite: 30-630.1(a)}
  - {districts: B-3, standard: setback_side_ext, when: "use not in ('mixed_use', 'retail', 'office')", min: 10, unit: ft, cite: 30-630.1(a)}
  - {districts: [M-1, M-2], standard: setback_side_ext, when: side_near_r_or_ro, min: 10, unit: ft, cite: 30-630.1(a)}
  - {districts: TOD-1, standard: setback_side_ext, when: side_near_r, min: 10, unit: ft, cite: 30-630.1(a)}
  - {districts: [UB, B-1, B-2, B-3, CM, DCC, M-1, M-2, TOD-1], standard: setback_side_ext, min: 0, unit: ft, cite: 30-630.1(a)}
  - {districts: [R-1, R-2, R-3, R-4, R-5, R-5A, R-6, R-7, R-8, R-43, R-48, R-53, R-73, R-MH, RO-1, RO-2, RO-3, HO, I, OS, RF-1, RF-2], standard: setback_side_ext, min: 10, unit: ft, cite: 30-630.1(a)}
  - districts: *no_rear_yard
    standard: setback_rear
    effect: replace
    when: lot_type == 'corner'
    same_as: setback_side_int
    note: A corner lot has no rear yard here, so this is a side yard
    cite: 30-630.1(e)

  # Lots of record.
  - {standard: [lot_size, lot_size_per_unit], for: [single_family, row_house], effect: relax, when: lot_of_record, min: 0, unit: sq ft, cite: 30-620.1(a)}
  - {standard: density, for: row_house, effect: relax, when: lot_of_record, max: total_units / lot_area, unit: units/acre, cite: 30-620.1(a)}
  - {standard: [lot_width, unit_width], for: &on_own_lot [single_family, two_family, row_house, two_family_attached], effect: relax, when: lot_of_record, min: 0, unit: ft, cite: 30-620.1(b)}
  - districts: [R-1, R-2, R-3, R-4, R-5, R-5A, R-6, R-43, R-48, R-53, R-73, R-MH, RO-1, RO-2, RO-3, HO, I, B-3]
    standard: [setback_side_int, setback_side_ext]
    for: *on_own_lot
    effect: replace
    when: lot_of_record and lot_width < 50
    min: max(3, 0.1 * lot_width)
    unit: ft
    note: A narrow lot of record has side yards of a tenth of its width
    cite: [30-620.1(c), 30-620.1(d), 30-620.1(e)]

  # Front yards that follow the neighbours'. Without footprints the yard is a range, up to the district's own.
  - districts: &follow_neighbors [R-1, R-2, R-3, R-4, R-5, R-5A, R-6, R-7, R-43, R-48, R-53, R-73, R-MH, RO-1, RO-2, RO-3, HO, I, B-2, OS]
    standard: setback_front
    effect: relax
    when: neighbours_built > 0
    min: neighbour_front_yard
    unit: ft
    note: The average of the buildings within 100 ft on each side
    cite: [30-630.2(a)(1), 30-630.2(b)(1)]
  - districts: [R-1, R-2, R-3, R-4, R-5, R-5A, R-6, R-7, R-43, R-48, R-53, R-73, R-MH, RO-1, RO-2, RO-3]
    standard: setback_front
    effect: tighten
    min: min(100, deeper_front_yard)
    unit: ft
    note: The average of the buildings within 100 ft on each side
    cite: [30-630.2(a)(2), 30-630.2(b)(2)]

  - districts: [R-1, R-2, R-3, R-4, R-5, R-5A, R-6, R-7, R-8, R-43, R-48, R-53, R-73, R-MH, RO-1, RO-2, RO-3, HO, I, B-2, OS]
    standard: setback_side_ext
    effect: tighten
    when: reversed_corner
    same_as: setback_front
    note: A reversed corner has a second front yard, taken to be as deep as this district's
    cite: 30-630.1(a)(1)
  - districts: *follow_neighbors
    standard: setback_side_ext
    effect: relax
    when: reversed_corner
    min: side_street_front_yard
    unit: ft
    note: The second front yard may follow the building behind the lot
    cite: 30-630.2(b)(1)

  # Accessory dwellings.
  - {districts: &residential [R-1, R-2, R-3, R-4, R-5, R-5A, R-6, R-7, R-8, R-43, R-48, R-53, R-63, R-73, R-MH, RO-1, RO-2, RO-3], standard: accessory_units, for: [single_family, row_house], max: 1, unit: units, cite: 30-402.2(13)}
  - {districts: *residential, standard: accessory_size, for: [single_family, row_house], max: "max(500, 0.3333 * fl_area)", unit: sq ft, cite: 30-402.2(13)a}

  # The affordable dwelling unit bonus. 30-691.3 rounds the base number down, and the bonus to the nearest dwelling.
  - districts: [R-43, R-48, R-53, R-63]
    standard: lot_size_per_unit
    for: multifamily
    effect: relax
    when: affordable_bonus and 0 < floor(lot_sqft / base) <= 23
    min: lot_sqft / round(floor(lot_sqft / base) * 1.15)
    unit: sq ft
    note: With 9% of the dwellings affordable
    cite: [30-691.2(1)e.1, 30-691.3]
  - districts: [R-43, R-48, R-53, R-63]
    standard: lot_size_per_unit
    for: multifamily
    effect: relax
    when: affordable_bonus and floor(lot_sqft / base) >= 24
    min: lot_sqft / round(floor(lot_sqft / base) * 1.1)
    unit: sq ft
    note: With 6% of the dwellings affordable
    cite: [30-691.2(1)e.2, 30-691.3]
  - {districts: R-73, standard: far, for: multifamily, effect: relax, when: affordable_bonus, max: base * 1.1, unit: ratio, note: With 6% of the floor area affordable, cite: 30-691.2(1)f}
  - {districts: B-2, standard: height, for: multifamily, effect: relax, when: affordable_bonus, max: base + 12, unit: ft, note: With 10% of the dwellings' floor area affordable, cite: 30-691.2(3)b}

nonconforming:
  - may: enlarge
    districts: [UB, UB-2, B-1, B-2, B-7, OS]
    when: existing_use in ('house', 'detached', 'semi_detached', 'row_house', 'two_family', 'multifamily')
    text: A dwelling that the district no longer permits may grow by a tenth, and be rebuilt after damage
    cite: 30-800.1(2)
  - may: continue
    districts: [CM, DCC, M-1, M-2]
    when: existing_units > 0
    text: A dwelling that the district no longer permits may go on and be repaired, but not enlarged or rebuilt
    cite: [30-800, 30-800.1]
  - may: continue
    districts: [R-1, R-2, R-3, R-4, R-5, R-5A, R-6, R-7, R-8]
    when: existing_use in ('multifamily', 'mixed_use', 'commercial', 'industrial')
    text: A use that the district no longer permits may go on and be repaired, but not enlarged or rebuilt
    cite: [30-800, 30-800.1]
  - may: enlarge
    when: existing_use != 'vacant'
    text: A building that breaks a dimensional rule may be enlarged in ways that break it no further, but a new one must conform
    cite: [30-810.1, 30-810.3]

not_encoded:
  - {text: A building may stand in front of a deep-set neighbor by a quarter of the distance between them, cite: 30-630.2}
  - {text: "A corner lot needs a front yard on whichever street its dwelling faces, and with two has no rear yard", cite: 30-630.1}
  - {text: "Projections into yards, and exceptions to height", cite: [30-630.9, 30-650.1]}
  - {text: "The layout and landscaping of any parking, and bicycle parking", cite: [30-710.12, 30-730.2]}
  - {text: "Lot width is measured at the front yard's rear line, and is here the lot's mean width", cite: 30-1220}
  - {text: A special use permit may already govern the lot, cite: 30-1050.1}
  - districts: *residential
    text: Affordable houses may have smaller lots, and a multifamily dwelling on any lot may become a two-family one
    cite: [30-691.2(1), 30-620.4]
  - districts: [R-43, R-48, R-53, R-63, R-73, RO-1, RO-2, RO-3, HO, B-3, B-4, RF-1, RF-2, RP]
    text: Roofs and balconies can count as usable open space, which is here taken on the ground alone
    cite: 30-1220
  - districts: [R-63, UB, UB-2, B-1, B-3, B-4, B-5, B-6, B-7, RP, M-1, M-2, TOD-1]
    text: Within 100 ft of an R or RO district on the same block, that district's front yard can apply
    cite: 30-630.3
