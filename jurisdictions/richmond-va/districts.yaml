# Of the rows for one standard, the first that holds governs. general.yaml adds the rules that reach across districts.
# `&name` names a value where it first appears, and `*name` repeats it.

R-1:
  name: Single-Family Residential
  cite: 30-402.1
  uses:
    - {use: single_family, cite: 30-402.1(1)}
  standards:
    - {standard: lot_size, min: 20000, unit: sq ft, cite: 30-402.4}
    - {standard: lot_width, min: 100, unit: ft, cite: 30-402.4}
    - {standard: setback_front, min: 35, unit: ft, cite: 30-402.5(1)}
    - {standard: setback_side_int, min: 10, unit: ft, cite: 30-402.5(2)}
    - {standard: setback_rear, min: 10, unit: ft, cite: 30-402.5(3)}
    - {standard: lot_coverage, max: 20, unit: percent, cite: 30-402.6}
    - {standard: height, max: 35, unit: ft, cite: 30-402.7}

R-2:
  name: Single-Family Residential
  cite: 30-404.1
  uses_from: R-1
  standards:
    - {standard: lot_size, min: 15000, unit: sq ft, cite: 30-404.4}
    - {standard: lot_width, min: 90, unit: ft, cite: 30-404.4}
    - {standard: setback_front, min: 30, unit: ft, cite: 30-404.5(1)}
    - {standard: setback_side_int, min: 9, unit: ft, cite: 30-404.5(2)}
    - {standard: setback_rear, min: 9, unit: ft, cite: 30-404.5(3)}
    - {standard: lot_coverage, max: 25, unit: percent, cite: 30-404.6}
    - {standard: height, max: 35, unit: ft, cite: 30-404.7}

R-3:
  name: Single-Family Residential
  cite: 30-406.1
  uses_from: R-1
  standards:
    - {standard: lot_size, min: 10000, unit: sq ft, cite: 30-406.4}
    - {standard: lot_width, min: 75, unit: ft, cite: 30-406.4}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-406.5(1)}
    - {standard: setback_side_int, min: 7.5, unit: ft, cite: 30-406.5(2)}
    - {standard: setback_rear, min: 7.5, unit: ft, cite: 30-406.5(3)}
    - {standard: lot_coverage, max: 25, unit: percent, cite: 30-406.6}
    - {standard: height, max: 35, unit: ft, cite: 30-406.7}

R-4:
  name: Single-Family Residential
  cite: 30-408.1
  uses_from: R-1
  standards:
    - {standard: lot_size, min: 7500, unit: sq ft, cite: 30-408.4}
    - {standard: lot_width, min: 60, unit: ft, cite: 30-408.4}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-408.5(1)}
    - {standard: setback_side_int, min: 6, unit: ft, cite: 30-408.5(2)}
    - {standard: setback_rear, min: 6, unit: ft, cite: 30-408.5(3)}
    - {standard: lot_coverage, max: 30, unit: percent, cite: 30-408.6}
    - {standard: height, max: 35, unit: ft, cite: 30-408.7}

R-5:
  name: Single-Family Residential
  cite: 30-410.1
  uses_from: R-1
  standards:
    - {standard: lot_size, min: 6000, unit: sq ft, cite: 30-410.4}
    - {standard: lot_width, min: 50, unit: ft, cite: 30-410.4}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-410.5(1)}
    - {standard: setback_side_int, min: 5, unit: ft, cite: 30-410.5(2)}
    - {standard: setback_rear, min: 5, unit: ft, cite: 30-410.5(3)}
    - {standard: lot_coverage, max: 35, unit: percent, cite: 30-410.6}
    - {standard: height, max: 35, unit: ft, cite: 30-410.7}

R-5A:
  name: Single- and Two-Family Residential
  cite: 30-411.2
  uses_from: R-1
  uses:
    - {use: two_family, cite: 30-411.2(2)}
  standards:
    - {standard: lot_size, for: single_family, min: 5000, unit: sq ft, cite: 30-411.5(1)}
    - {standard: lot_size, for: two_family, min: 6000, unit: sq ft, cite: 30-411.5(2)}
    - {standard: lot_width, min: 50, unit: ft, cite: 30-411.5}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-411.6(1)}
    - {standard: setback_side_int, min: 5, unit: ft, cite: 30-411.6(2)}
    - {standard: setback_rear, min: 5, unit: ft, cite: 30-411.6(3)}
    - {standard: lot_coverage, max: 40, unit: percent, cite: 30-411.7}
    - {standard: height, max: 35, unit: ft, cite: 30-411.8}

R-6:
  name: Single-Family Attached Residential
  cite: 30-412.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached], cite: 30-412.1(2)}
    - {use: two_family, cite: 30-412.1(3)}
    - use: two_family_attached
      requires:
        - {text: a two-family attached dwelling that already stands there, test: existing_use == 'two_family'}
      cite: 30-412.1(4)
  standards:
    - {standard: lot_size, for: single_family, min: 5000, unit: sq ft, cite: 30-412.4(1)}
    - {standard: lot_size, for: [two_family, two_family_attached], min: 6000, unit: sq ft, cite: 30-412.4(3)}
    - {standard: lot_width, for: [single_family, two_family, two_family_attached], min: 50, unit: ft, cite: 30-412.4}
    - {standard: unit_width, for: row_house, min: 16, unit: ft, cite: 30-412.4(2)c}
    - {standard: density, for: [row_house, attached], max: 10, unit: units/acre, cite: 30-412.4(2)a}
    - {standard: lot_size_per_unit, for: [row_house, attached], min: 2200, unit: sq ft, cite: 30-412.4(2)b}
    - standard: units
      for: attached
      max: floor((lot_width - 10 - 10) / 20)
      unit: units
      note: One row along the front, of dwellings 20 ft wide, with a side yard at each end
      cite: [30-412.4(2)c, 30-412.5(2)b]
    - {standard: setback_front, min: 15, unit: ft, cite: 30-412.5}
    - {standard: setback_side_int, for: [row_house, two_family_attached, attached], min: 10, unit: ft, note: At the end of a row, cite: 30-412.5(2)b}
    - {standard: setback_side_int, min: 5, unit: ft, cite: 30-412.5(1)b}
    - {standard: setback_rear, min: 5, unit: ft, cite: 30-412.5}
    - {standard: lot_coverage, max: 55, unit: percent, cite: 30-412.6}
    - {standard: height, max: 35, unit: ft, cite: 30-412.8}

R-7:
  name: Single- and Two-Family Urban Residential
  cite: 30-413.2
  uses_from: R-1
  uses:
    - {use: [row_house, attached], cite: 30-413.2(2)}
    - {use: two_family, cite: 30-413.2(3)}
    - use: two_family_attached
      requires:
        - {text: a two-family attached dwelling that already stands there, test: existing_use == 'two_family'}
      cite: 30-413.2(4)
  standards:
    - {standard: lot_size, for: single_family, min: 3600, unit: sq ft, cite: 30-413.5(1)}
    - {standard: lot_width, for: single_family, min: 30, unit: ft, cite: 30-413.5(1)}
    - {standard: lot_size, for: [two_family, two_family_attached], min: 4400, unit: sq ft, cite: [30-413.5(3), 30-413.5(4)]}
    - {standard: lot_width, for: two_family_attached, min: 36, unit: ft, cite: 30-413.5(4)}
    - {standard: lot_width, for: row_house, min: 21 if party_walls == 1 else 18, unit: ft, cite: 30-413.5(2)}
    - {standard: lot_width, for: two_family, min: 42, unit: ft, cite: 30-413.5(3)}
    - {standard: lot_size_per_unit, for: [row_house, attached], min: 2200, unit: sq ft, cite: 30-413.5(2)}
    - standard: units
      for: attached
      max: floor((lot_width - (21 - 18) - (21 - 18)) / 18)
      unit: units
      note: One row along the front, on lots 18 ft wide and 21 ft at each end
      cite: 30-413.5(2)
    - {standard: units, for: attached, effect: tighten, max: 4, unit: units, cite: 30-413.2(2)b}
    - {standard: setback_front, min: 15, unit: ft, cite: 30-413.6(1)}
    - {standard: setback_side_int, min: 3, unit: ft, cite: 30-413.6(2)a}
    - {standard: setback_rear, min: 5, unit: ft, cite: 30-413.6(3)}
    - {standard: lot_coverage, max: 55, unit: percent, cite: 30-413.7}
    - {standard: height, max: 35, unit: ft, cite: 30-413.9}

R-8:
  name: Urban Residential
  cite: 30-413.11
  uses_from: R-1
  uses:
    - {use: [row_house, attached], cite: 30-413.11(2)}
    - {use: two_family_attached, cite: 30-413.11(4)}
    - {use: two_family, cite: 30-413.11(3)}
    - {use: multifamily, status: special_permit, note: By conditional use permit., cite: 30-413.12(1)}
    - use: [art_gallery, personal_service, grocery, laundry, office, restaurant]
      status: special_permit
      requires:
        - {text: the ground floor of a building that was commercial before 1943, test: commercial_before_1943}
      note: By conditional use permit. Of personal services, only barber shops and beauty salons.
      cite: 30-413.12(3)
  standards:
    - {standard: lot_size, for: single_family, min: 3000, unit: sq ft, cite: 30-413.14(1)}
    - {standard: lot_width, for: single_family, min: 25, unit: ft, cite: 30-413.14(1)}
    - {standard: lot_size, for: [two_family, two_family_attached], min: 3400, unit: sq ft, cite: 30-413.14(3)}
    - {standard: lot_width, for: [two_family, two_family_attached], min: 28, unit: ft, cite: 30-413.14(3)}
    - {standard: lot_width, for: row_house, min: 19 if party_walls == 1 else 16, unit: ft, cite: 30-413.14(2)}
    - {standard: lot_size_per_unit, for: [row_house, attached], min: 2200, unit: sq ft, cite: 30-413.14(2)}
    - {standard: lot_size_per_unit, for: multifamily, min: 1500, unit: sq ft, cite: 30-413.12(1)}
    - standard: units
      for: attached
      max: min(4, floor((lot_width - (19 - 16) - (19 - 16)) / 16))
      unit: units
      note: One row along the front, on lots 16 ft wide and 19 ft at each end
      cite: [30-413.11(2)b, 30-413.14(2)]
    - {standard: units, for: multifamily, max: 4, unit: units, cite: 30-413.12(1)}
    - standard: setback_front
      min: min(18, max(10, abutting_front_yard))
      max: 18
      unit: ft
      note: It follows the abutting building that is closest to the street
      cite: 30-413.15(1)
    - {standard: setback_side_int, for: office, min: 5, unit: ft, cite: 30-413.15(2)b}
    - {standard: setback_side_int, min: 3, unit: ft, cite: 30-413.15(2)a}
    - {standard: setback_rear, min: 5, unit: ft, cite: 30-413.15(4)}
    - {standard: lot_coverage, max: 65, unit: percent, cite: 30-413.16}
    - {standard: stories, when: two_story_block, max: 2, unit: stories, cite: 30-413.19(2)}
    - {standard: stories, max: 3, unit: stories, cite: 30-413.19(1)}
    - {standard: stories, when: "use not in ('retail', 'office')", min: 2, unit: stories, cite: 30-413.19(3)}
  not_encoded:
    - {text: "A detached house may have no yard on one side, with an easement over the next lot", cite: 30-413.15(3)}
    - {text: A building must face the street with a raised first floor, cite: 30-413.17}

R-43:
  name: Multifamily Residential
  cite: 30-414.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, multifamily], cite: 30-414.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-414.1(5)}
  standards:
    - {standard: [lot_size, lot_width, unit_width, density, lot_size_per_unit, units], same_as: R-6, cite: 30-414.4(a)}
    - {standard: lot_size_per_unit, for: multifamily, min: 3000, unit: sq ft, cite: 30-414.4(b)}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-414.5(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-414.5(2)b}
    - {standard: [setback_side_int, setback_rear], same_as: R-6, cite: 30-414.5(2)a}
    - {standard: open_space, for: multifamily, min: 60, unit: percent, cite: 30-414.6}
    - {standard: lot_coverage, when: use != 'multifamily', max: 40, unit: percent, cite: 30-414.6:1}
    - {standard: height, max: 35, unit: ft, cite: 30-414.8}

R-48:
  name: Multifamily Residential
  cite: 30-416.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, two_family_attached, multifamily], cite: 30-416.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-416.1(5)}
  standards:
    - {standard: [lot_size, lot_width, lot_size_per_unit, units], same_as: R-7, cite: 30-416.4(a)}
    - {standard: lot_size_per_unit, for: multifamily, min: 2200, unit: sq ft, cite: 30-416.4(b)}
    - {standard: setback_front, for: [single_family, two_family, row_house, two_family_attached, attached], min: 15, unit: ft, cite: 30-416.5(1)}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-416.5(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-416.5(2)b}
    - {standard: [setback_side_int, setback_rear], same_as: R-7, cite: 30-416.5(2)a}
    - {standard: open_space, for: multifamily, min: 50, unit: percent, cite: 30-416.6}
    - {standard: lot_coverage, when: use != 'multifamily', max: 50, unit: percent, cite: 30-416.6:1}
    - {standard: height, max: 35, unit: ft, cite: 30-416.8}

R-53:
  name: Multifamily Residential
  cite: 30-418.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, two_family_attached, multifamily], cite: 30-418.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-418.1(5)}
  standards:
    - {standard: [lot_size, lot_width, lot_size_per_unit, units], same_as: R-7, cite: 30-418.4(a)}
    - {standard: lot_size, for: multifamily, min: 5000, unit: sq ft, cite: 30-418.4(b)}
    - {standard: lot_size_per_unit, for: multifamily, min: 1250, unit: sq ft, cite: 30-418.4(b)}
    - {standard: setback_front, min: 15, unit: ft, cite: 30-418.5(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-418.5(2)b}
    - {standard: [setback_side_int, setback_rear], same_as: R-7, cite: 30-418.5(2)a}
    - {standard: open_space, for: multifamily, min: 40, unit: percent, cite: 30-418.6}
    - {standard: lot_coverage, when: use != 'multifamily', max: 60, unit: percent, cite: 30-418.6:1}
    - {standard: height, when: lot_area >= 2, max: 60, unit: ft, cite: 30-418.8(3)}
    - {standard: height, max: 35, unit: ft, cite: 30-418.8}
    # Inclined planes, as the setbacks that keep a building with upright walls beneath them.
    - {standard: [setback_side_int, setback_rear], effect: tighten, when: height > 35, min: height, unit: ft, cite: 30-418.8(1)}
    - {standard: setback_front, effect: tighten, when: height > 35, min: height - front_to_centerline, unit: ft, cite: 30-418.8(2)}
    - {standard: setback_side_ext, effect: tighten, when: height > 35, min: height / 1.5 - side_to_centerline, unit: ft, cite: 30-418.8(2)}

R-63:
  name: Multifamily Urban Residential
  cite: 30-419.2
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, two_family_attached, multifamily], cite: 30-419.2}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-419.2(7)}
    - use: [art_gallery, personal_service, grocery, laundry, restaurant, retail, office]
      requires:
        - {text: a corner lot, test: lot_type == 'corner', cite: 30-419.3(a)}
        - {text: the ground floor of a building devoted to another use, test: beneath_other_use, cite: 30-419.3(b)(1)}
      note: At most 1,500 sq ft without a conditional use permit. Of personal services, only barber shops and beauty salons.
      cite: 30-419.3
    - {use: mixed_use, status: not_encoded, note: "A corner shop may have dwellings above it, and the two are not sized together.", cite: [30-419.2(5), 30-419.3]}
  standards:
    - {standard: lot_size, for: single_family, min: 3000, unit: sq ft, cite: 30-419.5(1)}
    - {standard: lot_width, for: single_family, min: 25, unit: ft, cite: 30-419.5(1)}
    - {standard: lot_size, for: two_family, min: 3200, unit: sq ft, cite: 30-419.5(3)}
    - {standard: lot_width, for: two_family, min: 27, unit: ft, cite: 30-419.5(3)}
    - {standard: lot_width, for: row_house, min: 19 if party_walls == 1 else 16, unit: ft, cite: 30-419.5(2)}
    - {standard: lot_size, for: two_family_attached, min: 2600, unit: sq ft, cite: 30-419.5(4)}
    - {standard: lot_width, for: two_family_attached, min: 23 if party_walls == 1 else 20, unit: ft, cite: 30-419.5(4)}
    - {standard: lot_size, for: multifamily, min: 4000, unit: sq ft, cite: 30-419.5(5)}
    - {standard: lot_size_per_unit, for: multifamily, min: 1000, unit: sq ft, cite: 30-419.5(5)}
    - {standard: lot_size_per_unit, for: [row_house, attached], min: 2200, unit: sq ft, cite: 30-419.5(2)}
    - standard: units
      for: attached
      max: floor((lot_width - (19 - 16) - (19 - 16)) / 16)
      unit: units
      note: One row along the front, on lots 16 ft wide and 19 ft at each end
      cite: 30-419.5(2)
    - {standard: setback_front, min: 0, max: 15, unit: ft, cite: 30-419.6(1)}
    - {standard: setback_side_int, for: [single_family, two_family, row_house, two_family_attached, attached], min: 3, unit: ft, cite: 30-419.6(2)a}
    - {standard: setback_side_int, min: 5, unit: ft, cite: 30-419.6(2)b}
    - {standard: setback_rear, for: [single_family, two_family, row_house, two_family_attached, attached], min: 5, unit: ft, cite: 30-419.6(3)a}
    - {standard: setback_rear, min: 15, unit: ft, cite: 30-419.6(3)b}
    - {standard: open_space, for: multifamily, min: 30, unit: percent, cite: 30-419.7}
    - {standard: lot_coverage, when: use != 'multifamily', max: 65, unit: percent, cite: 30-419.8}
    - {standard: floor_area, for: [retail, office], max: 1500, unit: sq ft, cite: 30-419.3(b)(2)}
    - {standard: stories, max: 3, unit: stories, cite: 30-419.10(1)}
    - {standard: stories, when: "use not in ('retail', 'office')", min: 2, unit: stories, cite: 30-419.10(4)}
  not_encoded:
    - {text: "A fourth story is allowed over a parking deck, or near a street corner", cite: 30-419.10}
    - {text: Street facades need a share of windows, cite: 30-419.11}

R-73:
  name: Multifamily Residential
  cite: 30-420.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, two_family_attached, multifamily], cite: 30-420.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-420.1(6)}
    - {use: [office, medical_office], note: No merchandise may be sold or serviced., cite: 30-420.1(10)}
  standards:
    - {standard: [lot_size, lot_width, lot_size_per_unit, units], same_as: R-7, cite: 30-420.4}
    - {standard: setback_front, min: 15, unit: ft, cite: 30-420.5(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-420.5(2)b}
    - {standard: [setback_side_int, setback_rear], for: office, min: 10, unit: ft, cite: 30-420.5(2)c}
    - {standard: [setback_side_int, setback_rear], same_as: R-7, cite: 30-420.5(2)a}
    - {standard: far, for: multifamily, max: 2.0, unit: ratio, cite: 30-420.6(1)}
    - {standard: far, for: office, max: 1.4, unit: ratio, cite: 30-420.6(1)}
    - {standard: open_space, for: multifamily, min: 0.25 * far, unit: fraction, cite: 30-420.6(2)}
    - {standard: height, max: 150, unit: ft, cite: 30-420.8}
    # Inclined planes, as the setbacks that keep a building with upright walls beneath them.
    - {standard: setback_front, effect: tighten, min: height / 2 - front_to_centerline, unit: ft, cite: 30-420.8}
    - {standard: setback_side_ext, effect: tighten, min: height / 3 - side_to_centerline, unit: ft, cite: 30-420.8}

R-MH:
  name: Mobile Home
  cite: 30-422.1
  uses_from: R-1
  standards:
    - {standard: [lot_size, lot_width, setback_front, setback_side_int, setback_rear, lot_coverage, height], same_as: R-6, cite: 30-422.1(1)}
  not_encoded:
    - {text: Manufactured home parks and subdivisions are permitted on eight acres or more, cite: [30-422.1, 30-422.4, 30-422.5, 30-422.8]}

RO-1:
  name: Residential-Office
  cite: 30-424.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, multifamily], cite: 30-424.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-424.1(5)}
    - {use: [office, medical_office], note: No merchandise may be sold or serviced., cite: 30-424.1(6)}
  standards:
    - {standard: [lot_size, lot_width, unit_width, density, lot_size_per_unit, units], same_as: R-6, cite: 30-424.4(a)}
    - {standard: lot_size_per_unit, for: multifamily, min: 3000, unit: sq ft, cite: 30-424.4(b)}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-424.5(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-424.5(2)b}
    - {standard: [setback_side_int, setback_rear], for: office, min: 10, unit: ft, cite: 30-424.5(2)c}
    - {standard: [setback_side_int, setback_rear], same_as: R-6, cite: 30-424.5(2)a}
    - {standard: open_space, for: multifamily, min: 60, unit: percent, cite: 30-424.6}
    - {standard: lot_coverage, when: use != 'multifamily', max: 40, unit: percent, cite: 30-424.6:1}
    - {standard: height, max: 25, unit: ft, cite: 30-424.8}

RO-2:
  name: Residential-Office
  cite: 30-426.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, two_family_attached, multifamily], cite: 30-426.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-426.1(6)}
    - {use: [office, medical_office], note: No merchandise may be sold or serviced., cite: 30-426.1(10)}
    - {use: bank, requires: [&not_transitional {text: a site that is not transitional, test: not transitional_site}], cite: 30-426.1(12)}
  standards:
    - {standard: [lot_size, lot_width, lot_size_per_unit, units], same_as: R-7, cite: 30-426.4(a)}
    - {standard: lot_size, for: multifamily, min: 5000, unit: sq ft, cite: 30-426.4(b)}
    - {standard: lot_size_per_unit, for: multifamily, min: 1250, unit: sq ft, cite: 30-426.4(b)}
    - {standard: setback_front, min: 25, unit: ft, cite: 30-426.5(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-426.5(2)b}
    - {standard: [setback_side_int, setback_rear], for: office, min: 10, unit: ft, cite: 30-426.5(2)c}
    - {standard: [setback_side_int, setback_rear], same_as: R-7, cite: 30-426.5(2)a}
    - {standard: open_space, for: multifamily, min: 40, unit: percent, cite: 30-426.6}
    - {standard: lot_coverage, when: use != 'multifamily', max: 60, unit: percent, cite: 30-426.6:1}
    - {standard: height, when: lot_area >= 2, max: 60, unit: ft, cite: 30-426.8(3)}
    - {standard: height, max: 35, unit: ft, cite: 30-426.8}
    - {standard: [setback_side_int, setback_rear], effect: tighten, when: height > 35, min: height, unit: ft, cite: 30-426.8(1)}
    - {standard: setback_front, effect: tighten, when: height > 35, min: height - front_to_centerline, unit: ft, cite: 30-426.8(2)}
    - {standard: setback_side_ext, effect: tighten, when: height > 35, min: height / 1.5 - side_to_centerline, unit: ft, cite: 30-426.8(2)}
  not_encoded:
    - {text: A multifamily dwelling needs no side yard at a party wall, cite: 30-426.5(2)b}

RO-3:
  name: Residential-Office
  cite: 30-428.1
  uses_from: R-1
  uses:
    - {use: &dwellings [single_family, two_family, row_house, two_family_attached, attached, multifamily], cite: 30-428.1(2)}
    - {use: [art_gallery, bank, day_care, office, medical_office], cite: 30-428.1}
    - {use: hotel, requires: [*not_transitional], cite: 30-428.1(12)}
  standards:
    - {standard: [lot_size, lot_width, lot_size_per_unit, units], same_as: R-7, cite: 30-428.5}
    - {standard: setback_front, min: 15, unit: ft, cite: 30-428.6(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-428.6(2)b}
    - {standard: [setback_side_int, setback_rear], for: office, min: 10, unit: ft, cite: 30-428.6(2)c}
    - {standard: [setback_side_int, setback_rear], same_as: R-7, cite: 30-428.6(2)a}
    - {standard: far, for: [multifamily, office], max: 4.6, unit: ratio, cite: 30-428.7(1)}
    - {standard: open_space, for: multifamily, min: 0.10 * far, unit: fraction, cite: 30-428.7(2)}
    - {standard: lot_coverage, when: height > 35, max: 35, unit: percent, note: Applied to the whole building, cite: 30-428.8}
    - {standard: setback_front, effect: tighten, min: height / 3 - front_to_centerline, unit: ft, cite: 30-428.9}
    - {standard: setback_side_ext, effect: tighten, min: height / 4 - side_to_centerline, unit: ft, cite: 30-428.9}
  not_encoded:
    - {text: "Half of a street wall may break the inclined plane, and offices may earn more floor area", cite: [30-428.9, 30-428.7(1)]}

HO:
  name: Hotel-Office
  cite: 30-430.1
  uses_from: R-1
  uses:
    - {use: [row_house, attached, two_family, two_family_attached, multifamily], cite: 30-430.1}
    - {use: [day_care, office, medical_office], cite: 30-430.1}
    - {use: [bank, hotel], requires: [*not_transitional], cite: [30-430.1(12), 30-430.1(17)]}
  standards:
    - {standard: [lot_size, lot_width, lot_size_per_unit, units], same_as: R-7, cite: 30-430.4}
    - {standard: setback_front, min: 0 if use == 'office' else 15, unit: ft, cite: 30-430.5(1)}
    - {standard: [setback_side_int, setback_rear], for: multifamily, min: 15, unit: ft, cite: 30-430.5(2)}
    - {standard: [setback_side_int, setback_rear], for: office, min: 15 if height > 35 else 0, unit: ft, cite: 30-430.5(2)}
    - {standard: [setback_side_int, setback_rear], same_as: R-7, cite: 30-430.5(2)}
    - {standard: far, for: [multifamily, office], max: 4.6, unit: ratio, cite: 30-430.6(1)}
    - {standard: open_space, for: multifamily, min: 0.10 * far, unit: fraction, cite: 30-430.6(2)}
    - {standard: lot_coverage, when: height > 35, max: 35, unit: percent, note: Applied to the whole building, cite: 30-430.7}
    - {standard: setback_front, effect: tighten, min: height / 3 - front_to_centerline, unit: ft, cite: 30-430.8}
    - {standard: setback_side_ext, effect: tighten, min: height / 4 - side_to_centerline, unit: ft, cite: 30-430.8}
  not_encoded:
    - {text: "Half of a street wall may break the inclined plane, and offices may earn more floor area", cite: [30-430.8, 30-430.6(1)]}

I:
  name: Institutional
  cite: 30-432.1
  uses:
    - {use: single_family, cite: 30-432.1(1)}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-432.1(2)}
  standards:
    - {standard: [lot_size, lot_width, setback_front, setback_side_int, setback_rear, lot_coverage, height], same_as: R-5, cite: 30-432.1(1)}
  not_encoded:
    - {text: Institutions are permitted under an approved master plan and are not sized, cite: [30-432.3, 30-432.7, 30-432.8, 30-432.9]}

UB:
  name: Urban Business
  cite: 30-433.2
  uses:
    - use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail]
      note: No drive-up facility is allowed.
      cite: 30-433.2
    - {use: catering, note: At most five people may work on the premises., cite: 30-433.2(4)}
    - {use: contractor, note: "It needs a public front, and may store nothing outside.", cite: 30-433.2(5)}
    - use: multifamily
      requires:
        - {text: another permitted use along the ground floor's street frontage, test: ground_floor_business}
      cite: 30-433.2(8)
    - {use: mixed_use, cite: 30-433.2(8)}
    - {use: nightclub, status: prohibited, cite: 30-433.2(11.1)}
    - use: recreation
      requires:
        - {text: a site that is not transitional, test: not transitional_site}
      note: Indoors only.
      cite: 30-433.2(20)
  standards:
    - {standard: setback_front, min: "min(15, abutting_front_yard)", unit: ft, note: No closer to the street than an abutting building, cite: 30-433.5(1)}
    - {standard: setback_side_int, when: side_abuts_r_or_ro, min: 10, unit: ft, note: Applied to both sides, cite: 30-433.5(2)}
    - {standard: setback_side_int, min: 0, unit: ft, cite: 30-433.5(2)}
    - {standard: setback_rear, when: rear_near_r_or_ro, min: 20, unit: ft, cite: 30-433.5(3)}
    - {standard: setback_rear, min: 0, unit: ft, cite: 30-433.5(3)}
    - {standard: height, max: 28, unit: ft, cite: 30-433.8}
    - {standard: commercial_stories, for: [multifamily, mixed_use], min: &shop_share "max(0.3333, 1000 / lot_sqft)", unit: stories, note: A part of the ground floor, cite: 30-433.2(8)}
  not_encoded:
    - {text: A lot line that abuts an R district must be screened, cite: 30-433.6}
    - {text: Retail sales of liquor or tobacco need a conditional use permit, cite: 30-433.3}

UB-2:
  name: Urban Business
  cite: 30-433.11
  uses:
    - {use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail, catering], note: No drive-up facility is allowed., cite: 30-433.11}
    - {use: mixed_use, cite: 30-433.11(7)}
    - {use: [hotel, recreation], requires: [*not_transitional], cite: [30-433.11(9), 30-433.11(21)]}
    - {use: nightclub, status: prohibited, cite: 30-433.11(11.1)}
  standards:
    - {standard: setback_front, min: "min(10, abutting_front_yard)", max: 10, unit: ft, note: In line with the nearer abutting building, cite: 30-433.13(1)}
    - {standard: setback_side_int, min: 10 if side_abuts_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-433.13(2)}
    - {standard: setback_rear, min: 20 if rear_near_r_or_ro else 0, unit: ft, cite: 30-433.13(3)}
    - {standard: stories, min: 2, max: 4 if taller_neighbour else 3, unit: stories, cite: 30-433.16}
    - {standard: commercial_stories, for: mixed_use, min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-433.11(7)}
  not_encoded:
    - {text: A fourth story is allowed on a tall or a vacant block, cite: 30-433.16(2)}
    - {text: Street facades need a share of windows, cite: 30-433.17}

B-1:
  name: Neighborhood Business
  cite: 30-434.1
  uses:
    - use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, retail]
      note: No drive-up facility is allowed.
      cite: 30-434.1
    - {use: restaurant, note: "No drive-up facility, live entertainment or outdoor dining is allowed.", cite: 30-434.1(16)}
    - use: multifamily
      requires:
        - {text: another permitted use along the ground floor's street frontage, test: ground_floor_business}
      cite: 30-434.1(7)
    - {use: mixed_use, cite: 30-434.1(7)}
  standards:
    - {standard: setback_front, min: "min(15, abutting_front_yard)", unit: ft, note: No closer to the street than an abutting building, cite: 30-434.3(1)}
    - {standard: setback_side_int, when: side_abuts_r_or_ro, min: 10, unit: ft, note: Applied to both sides, cite: 30-434.3(2)}
    - {standard: setback_side_int, min: 0, unit: ft, cite: 30-434.3(2)}
    - {standard: setback_rear, when: rear_near_r_or_ro, min: 20, unit: ft, cite: 30-434.3(3)}
    - {standard: setback_rear, min: 0, unit: ft, cite: 30-434.3(3)}
    - {standard: floor_area, max: 10000, unit: sq ft, note: For one building, cite: 30-434.1}
    - {standard: height, max: 25, unit: ft, cite: 30-434.5}
    - {standard: commercial_stories, for: [multifamily, mixed_use], min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-434.1(7)}
  not_encoded:
    - {text: A side lot line that abuts an R district must be screened, cite: 30-434.4}

B-2:
  name: Community Business
  cite: 30-436.1
  uses:
    - use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail]
      cite: 30-436.1
    - {use: catering, note: At most five people may work on the premises., cite: 30-436.1(5)}
    - {use: contractor, note: It may store nothing outside., cite: 30-436.1(8)}
    - use: [auto_repair, recreation]
      requires:
        - {text: a site that is not transitional, test: not transitional_site}
      cite: [30-436.1(3), 30-436.1(32)]
    - use: multifamily
      requires:
        - {text: another permitted use along the ground floor's street frontage, test: ground_floor_business}
      cite: 30-436.1(12)
    - {use: mixed_use, cite: 30-436.1(12)}
    - use: hotel
      requires:
        - {text: a site that is not transitional, test: not transitional_site}
        - {text: "25,000 sq ft and 100 ft along each street", test: "lot_sqft >= 25000 and lot_frontage >= 100 and (lot_type != 'corner' or lot_depth >= 100)"}
      cite: 30-436.1(17)
    - {use: nightclub, status: prohibited, cite: 30-436.1(21.1)}
    - use: fuel_station
      requires:
        - {text: a site that is not transitional, test: not transitional_site}
        - {text: "10,000 sq ft and 100 ft along each street", test: "lot_sqft >= 10000 and lot_frontage >= 100 and (lot_type != 'corner' or lot_depth >= 100)"}
      cite: 30-436.1(39)
  standards:
    - {standard: setback_front, min: 25, unit: ft, cite: 30-436.3(1)}
    - {standard: setback_side_int, when: side_abuts_r_or_ro, min: 10, unit: ft, note: Applied to both sides, cite: 30-436.3(2)}
    - {standard: setback_side_int, min: 0, unit: ft, cite: 30-436.3(2)}
    - {standard: setback_rear, when: rear_near_r_or_ro, min: 20, unit: ft, cite: 30-436.3(3)}
    - {standard: setback_rear, min: 0, unit: ft, cite: 30-436.3(3)}
    - {standard: height, max: 35, unit: ft, cite: 30-436.5}
    - {standard: commercial_stories, for: [multifamily, mixed_use], min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-436.1(12)}
  not_encoded:
    - {text: A side lot line that abuts an R district must be screened, cite: 30-436.4}
    - {text: Retail sales of liquor or tobacco need a conditional use permit, cite: 30-436.2}

B-3:
  name: General Business
  cite: 30-438.1
  uses:
    - {use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail, brewery, catering, contractor], cite: 30-438.1}
    - {use: *dwellings, cite: 30-438.1(15)}
    - {use: mixed_use, cite: 30-438.1(15)}
    - {use: [auto_repair, fuel_station, hotel, recreation], requires: [*not_transitional], cite: 30-438.1}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-438.2(2)}
  standards:
    - {standard: setback_front, min: 0, unit: ft, cite: 30-438.3(1)}
    - {standard: setback_side_int, min: 10 if side_abuts_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-438.3(2)}
    - {standard: setback_rear, min: 20 if rear_near_r_or_ro else 0, unit: ft, cite: 30-438.3(3)}
    - {standard: [setback_side_int, setback_rear], for: *dwellings, effect: tighten, min: 15, unit: ft, cite: 30-438.3(4)}
    - {standard: commercial_stories, for: mixed_use, min: 1, unit: stories, note: The whole ground floor is taken, cite: 30-438.3(4)}
    - {standard: open_space, min: 0.25 * far, unit: fraction, cite: 30-438.3:1}
    - {standard: height, max: 35 if transitional_site else 60, unit: ft, cite: 30-438.5}
    - standard: [setback_front, setback_side_int, setback_side_ext, setback_rear]
      effect: replace
      when: height > 35
      min: base + height - 35
      unit: ft
      note: Every yard grows by a foot for each foot of height over 35
      cite: 30-438.5

B-4:
  name: Central Business
  cite: 30-440.1
  uses:
    - {use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail, catering, contractor], cite: 30-440.1}
    - use: *dwellings
      requires:
        - &off_shop_street {text: a street that is not street-oriented commercial frontage, test: not street_oriented_frontage}
      cite: 30-440.1(12)
    - {use: mixed_use, cite: 30-440.1(12)}
    - {use: [hotel, recreation], requires: [*not_transitional], cite: [30-440.1(17), 30-440.1(36)]}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-440.2(2)}
  standards:
    - {standard: setback_front, min: "min(10, abutting_front_yard)", unit: ft, note: In line with the nearer abutting building, cite: 30-440.3(1)}
    - {standard: setback_side_int, min: 10 if side_abuts_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-440.3(2)}
    - {standard: setback_rear, min: 20 if rear_near_r_or_ro else 0, unit: ft, cite: 30-440.3(3)}
    - {standard: commercial_stories, for: mixed_use, min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-440.1(12)}
    - {standard: far, max: 6.0, unit: ratio, cite: 30-440.5(1)}
    - {standard: open_space, when: "use not in ('retail', 'office')", min: 0.08 * far, unit: fraction, cite: 30-440.5(2)}
    - {standard: stories, min: 3, unit: stories, cite: 30-440.6(2)}
    - {standard: setback_front, effect: tighten, min: height / 4 - front_to_centerline, unit: ft, cite: 30-440.6(1)}
    - {standard: setback_side_ext, effect: tighten, min: height / 4 - side_to_centerline, unit: ft, cite: 30-440.6(1)}
  not_encoded:
    - {text: "The front yard may be no deeper than 10 ft, so a tall building steps back where this one stands back", cite: 30-440.3(1)}
    - {text: Other uses than dwellings may earn more floor area, cite: 30-440.5(1)}
    - {text: Street facades need a share of windows, cite: 30-440.7}

B-5:
  name: Central Business
  cite: 30-442.1
  uses:
    - {use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail], cite: 30-442.1}
    - use: *dwellings
      requires: [*off_shop_street]
      cite: 30-442.1(6)
    - {use: mixed_use, cite: 30-442.1(6)}
    - {use: [hotel, recreation], requires: [*not_transitional], cite: [30-442.1(8), 30-442.1(19)]}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-442.1:1(1)}
  standards:
    - {standard: setback_front, min: 0, max: 10, unit: ft, cite: 30-442.4(1)}
    - {standard: setback_side_int, min: 10 if side_near_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-442.4(2)}
    - {standard: setback_rear, min: 20 if rear_near_r_or_ro else 0, unit: ft, cite: 30-442.4(3)}
    - {standard: commercial_stories, for: mixed_use, min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-442.1(6)}
    - {standard: stories, min: 2, max: 5, unit: stories, cite: 30-442.6}
  not_encoded:
    - {text: Street facades need a share of windows, cite: 30-442.7}

B-6:
  name: Mixed-Use Business
  cite: 30-444.2
  uses:
    - {use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail, catering, recreation], cite: 30-444.2}
    - use: *dwellings
      requires: [*off_shop_street]
      cite: 30-444.2(7)
    - {use: mixed_use, cite: 30-444.2(7)}
    - {use: hotel, requires: [*not_transitional], cite: 30-444.2(10)}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-444.2:1(1)}
  standards:
    - {standard: setback_front, min: 0, max: 10, unit: ft, cite: 30-444.4(1)}
    - {standard: setback_side_int, min: 10 if side_near_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-444.4(2)}
    - {standard: setback_rear, min: 20 if rear_near_r_or_ro else 0, unit: ft, cite: 30-444.4(3)}
    - {standard: commercial_stories, for: mixed_use, min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-444.2(7)}
    - {standard: stories, min: 2, max: 4, unit: stories, cite: 30-444.7}
  not_encoded:
    - {text: "More stories are allowed beside a taller building, or on a vacant block", cite: 30-444.7}
    - {text: Street facades need a share of windows, cite: 30-444.8}

B-7:
  name: Mixed-Use Business
  cite: 30-446.2
  uses:
    - {use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail, catering, contractor, hotel, recreation], cite: 30-446.2}
    - use: multifamily
      requires:
        - *off_shop_street
        - &off_hull_street {text: a lot that is not on Hull Street or Commerce Road, test: not hull_or_commerce}
      cite: 30-446.2(12)
    - {use: mixed_use, cite: 30-446.2(12)}
    - {use: brewery, requires: [*off_hull_street], note: On those streets it needs a conditional use permit., cite: [30-446.2(5), 30-446.3(6)]}
    - {use: auto_repair, requires: [*not_transitional, *off_hull_street], cite: [30-446.2(3), 30-446.3(6)]}
    - {use: fuel_station, status: special_permit, note: "By conditional use permit, with another permitted use.", cite: 30-446.3(2)}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-446.3(3)}
  standards:
    - {standard: setback_front, min: 0, max: 10, unit: ft, cite: 30-446.4(1)}
    - {standard: setback_side_int, min: 10 if side_near_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-446.4(2)}
    - {standard: setback_rear, min: 20 if rear_near_r_or_ro else 0, unit: ft, cite: 30-446.4(3)}
    - {standard: commercial_stories, for: mixed_use, min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-446.2(12)}
    - {standard: stories, max: 5, unit: stories, cite: 30-446.7(1)}
  not_encoded:
    - {text: A sixth story is allowed where a whole block is developed, cite: 30-446.7(2)}
    - {text: Street facades need a share of windows, cite: 30-446.8}

RF-1:
  name: Riverfront
  cite: 30-447.2
  uses:
    - {use: &riverfront [bank, catering, day_care, hotel, office, medical_office, personal_service, restaurant, retail], cite: 30-447.2}
    - {use: [art_gallery, grocery, laundry, recreation], status: not_encoded, cite: 30-447.2}
    - use: *dwellings
      requires: [*off_shop_street]
      cite: 30-447.2(17)
    - {use: mixed_use, cite: 30-447.2(17)}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-447.2:1(1)}
  standards:
    - {standard: setback_front, min: 0, max: 10, unit: ft, cite: 30-447.3(1)}
    - {standard: [setback_side_int, setback_rear], min: 25, unit: ft, note: None is needed along the river or public open space, cite: 30-447.3(2)}
    - {standard: commercial_stories, for: mixed_use, min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-447.2(17)}
    - {standard: lot_coverage, when: stories > 3, max: 25, unit: percent, note: Applied to the whole building, cite: 30-447.4}
    - {standard: open_space, when: "use not in ('retail', 'office')", min: 0.15 * far, unit: fraction, cite: 30-447.6}
    - {standard: stories, min: 2, max: 6, unit: stories, cite: 30-447.8}
  not_encoded:
    - {text: "Buildings stand 50 ft back from the river, and leave a gap in every 300 ft", cite: [30-447.3(3), 30-447.5]}
    - {text: Street facades need a share of windows, cite: 30-447.9}

RF-2:
  name: Riverfront
  cite: 30-447.11
  uses:
    - {use: *riverfront, cite: 30-447.11}
    - {use: [art_gallery, grocery, laundry, recreation], status: not_encoded, cite: 30-447.11}
    - use: *dwellings
      requires: [*off_shop_street]
      cite: 30-447.11(17)
    - {use: mixed_use, cite: 30-447.11(17)}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-447.11:1(1)}
  standards:
    - {standard: setback_front, min: 0, max: 10, unit: ft, cite: 30-447.12(1)}
    - {standard: [setback_side_int, setback_rear], min: "max(25, height / 3)", unit: ft, note: None is needed along the river or public open space, cite: 30-447.12(2)}
    - {standard: commercial_stories, for: mixed_use, min: *shop_share, unit: stories, note: A part of the ground floor, cite: 30-447.11(17)}
    - {standard: lot_coverage, when: stories > 4, max: 35, unit: percent, note: Applied to the whole building, cite: 30-447.13}
    - {standard: open_space, when: "use not in ('retail', 'office')", min: 0.10 * far, unit: fraction, cite: 30-447.15}
    - {standard: stories, min: 2, max: 13, unit: stories, cite: 30-447.18}
  not_encoded:
    - {text: "Buildings stand 50 ft back from the river, and leave a gap in every 300 ft", cite: [30-447.12(3), 30-447.14]}
    - {text: Street facades need a share of windows, cite: 30-447.19}

CM:
  name: Coliseum Mall
  cite: 30-448.1
  uses:
    - {use: &mall [art_gallery, bank, hotel, office, medical_office, personal_service, recreation, restaurant, retail], cite: 30-448.1}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-448.3(1)}
  standards:
    - {standard: &no_yards [setback_front, setback_side_int, setback_rear], min: 0, unit: ft, note: The district states no yards, cite: 30-448.4}
    - {standard: height, max: 80, unit: ft, cite: 30-448.4}
  not_encoded:
    - {text: "Along a public mall, the ground floor is for shops, restaurants and entertainment", cite: 30-448.2}

DCC:
  name: Downtown Civic and Cultural
  cite: 30-449.2
  uses:
    - {use: *mall, cite: 30-449.2}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-449.4(1)}
  standards:
    - {standard: *no_yards, min: 0, unit: ft, note: The district states no yards, cite: 30-449.5}
    - {standard: height, max: 95, unit: ft, cite: 30-449.5}
  not_encoded:
    - {text: "Along a public mall or plaza, the ground floor is for shops, restaurants and entertainment", cite: 30-449.3}

OS:
  name: Office-Service
  cite: 30-450.1
  uses:
    - {use: [office, medical_office, catering, contractor], cite: 30-450.1}
  standards:
    - {standard: setback_front, min: 15, unit: ft, cite: 30-450.4(1)}
    - {standard: setback_side_int, min: 10, unit: ft, note: None is needed at a party wall, cite: 30-450.4(2)}
    - {standard: setback_rear, min: 25 if rear_near_r_or_ro else 0, unit: ft, cite: 30-450.4(3)}
    - {standard: height, max: 35, unit: ft, cite: 30-450.6}

RP:
  name: Research Park
  cite: 30-451.2
  uses:
    - {use: [art_gallery, bank, day_care, grocery, laundry, office, medical_office, personal_service, pet_service, restaurant, retail, catering, hotel, recreation], cite: 30-451.2}
    - use: *dwellings
      requires: [*off_shop_street]
      cite: 30-451.2(14)
    - {use: mixed_use, cite: 30-451.2(14)}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-451.2:1(b)}
  standards:
    - {standard: setback_front, min: 0, max: 10, unit: ft, cite: 30-451.5(a)}
    - {standard: setback_side_int, min: 10 if side_near_ro else 0, unit: ft, note: Applied to both sides, cite: 30-451.5(b)}
    - {standard: setback_rear, min: 10 if rear_near_ro else 0, unit: ft, cite: 30-451.5(c)}
    - {standard: commercial_stories, for: mixed_use, min: 1, unit: stories, cite: 30-451.2(14)}
    - {standard: open_space, when: "use not in ('retail', 'office')", min: 0.10 * far, unit: fraction, cite: 30-451.7:1}
    - {standard: stories, min: 3, unit: stories, cite: 30-451.8}
    - {standard: [setback_front, setback_side_ext], effect: tighten, when: stories > 7, min: 10, unit: ft, note: "The step back, applied to the whole wall", cite: 30-451.8}
  not_encoded:
    - {text: Street facades need a share of windows, cite: 30-451.9}

M-1:
  name: Light Industrial
  cite: 30-452.1
  uses_from: B-3
  uses:
    - {use: *dwellings, status: prohibited, note: &no_dwellings "Only the board of zoning appeals may allow a dwelling, for at most ten years.", cite: 30-452.1(1)b}
    - {use: mixed_use, status: prohibited, note: *no_dwellings, cite: 30-452.1(1)b}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-452.1:1(1)}
  standards:
    - {standard: setback_front, min: 0, unit: ft, cite: 30-452.2(1)}
    - {standard: setback_side_int, min: 25 if side_near_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-452.2(2)}
    - {standard: setback_rear, min: 25 if rear_near_r_or_ro else 0, unit: ft, cite: 30-452.2(3)}
    - {standard: [setback_side_int, setback_rear], effect: tighten, when: height > 45, min: (height - 45) / 2, unit: ft, cite: 30-452.4}
    - {standard: setback_front, effect: tighten, when: height > 45, min: height / 3 - front_to_centerline, unit: ft, cite: 30-452.4}
    - {standard: setback_side_ext, effect: tighten, when: height > 45, min: height / 3 - side_to_centerline, unit: ft, cite: 30-452.4}
  not_encoded:
    - {text: "Workshops, factories and warehouses are permitted too, and are not sized", cite: 30-452.1}

M-2:
  name: Heavy Industrial
  cite: 30-454.1
  uses_from: M-1
  uses:
    - {use: nightclub, status: special_permit, note: The City Council must authorize it., cite: 30-454.1(2)g}
  standards:
    - {standard: setback_front, min: 0, unit: ft, cite: 30-454.4(1)}
    - {standard: setback_side_int, min: 50 if side_near_r_or_ro else 0, unit: ft, note: Applied to both sides, cite: 30-454.4(2)}
    - {standard: setback_rear, min: 50 if rear_near_r_or_ro else 0, unit: ft, cite: 30-454.4(3)}
    - {standard: [setback_side_int, setback_rear], effect: tighten, when: height > 45, min: (height - 45) / 2, unit: ft, cite: 30-454.6}
    - {standard: setback_front, effect: tighten, when: height > 45, min: height / 3 - front_to_centerline, unit: ft, cite: 30-454.6}
    - {standard: setback_side_ext, effect: tighten, when: height > 45, min: height / 3 - side_to_centerline, unit: ft, cite: 30-454.6}
  not_encoded:
    - {text: "Heavy industry is permitted too, and is not sized", cite: 30-454.1}

TOD-1:
  name: Transit-Oriented Nodal
  cite: 30-457.2
  uses:
    - {use: [single_family, two_family, row_house, two_family_attached, attached, multifamily], cite: 30-457.2(7)}
    - {use: mixed_use, cite: 30-457.2(7)}
    - use: [art_gallery, bank, catering, day_care, grocery, hotel, laundry, office, medical_office, personal_service, pet_service, recreation, restaurant, retail]
      note: No drive-up facility is allowed.
      cite: 30-457.2
    - {use: brewery, note: "At most 10,000 barrels of beer a year.", cite: 30-457.2(4)}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-457.3(1)}
  standards:
    - {standard: setback_front, min: 0, max: 20, unit: ft, cite: 30-457.5(1)a}
    - {standard: commercial_stories, for: mixed_use, min: 1, unit: stories, note: The whole ground floor is taken, cite: [30-457.2(7)a, 30-457.9]}
    - {standard: setback_side_int, when: side_near_r, min: 20, unit: ft, note: Applied to both sides, cite: 30-457.5(2)}
    - {standard: setback_side_int, min: 0, unit: ft, cite: 30-457.5(2)}
    - {standard: setback_rear, when: rear_near_r, min: 20, unit: ft, cite: 30-457.5(3)}
    - {standard: setback_rear, min: 0, unit: ft, cite: 30-457.5(3)}
    - {standard: stories, max: 12, unit: stories, cite: 30-457.9(1)a}
    - {standard: stories, min: 2, unit: stories, cite: 30-457.9(2)}
    # Inclined planes, as the setbacks that keep a building with upright walls beneath them.
    - {standard: setback_rear, effect: tighten, when: rear_near_r, min: height - 20, unit: ft, cite: 30-457.9(1)b}
    - {standard: setback_side_int, effect: tighten, when: side_near_r, min: height - 20, unit: ft, cite: 30-457.9(1)c}
  not_encoded:
    - {text: "On a street-oriented commercial frontage, dwellings may not take the ground floor's first 20 ft", cite: 30-457.2(7)a}
    - {text: "Dwellings need usable open space of a tenth of their floor area, which roofs and balconies may supply", cite: 30-457.6}
    - {text: "Facades need a share of windows, and must span 80% of the frontage", cite: [30-457.10, 30-457.11]}
