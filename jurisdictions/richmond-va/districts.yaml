# Of the rows for one standard, the first that holds governs. general.yaml adds the rules that reach across districts.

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
    - {use: attached, cite: 30-412.1(2)}
    - {use: two_family, cite: 30-412.1(3)}
  standards:
    - {standard: lot_size, for: single_family, min: 5000, unit: sq ft, cite: 30-412.4(1)}
    - {standard: lot_size, for: two_family, min: 6000, unit: sq ft, cite: 30-412.4(3)}
    - {standard: lot_width, for: [single_family, two_family], min: 50, unit: ft, cite: 30-412.4}
    - {standard: density, for: attached, max: 10, unit: units/acre, cite: 30-412.4(2)a}
    - {standard: lot_size_per_unit, for: attached, min: 2200, unit: sq ft, cite: 30-412.4(2)b}
    - standard: units
      for: attached
      max: floor((lot_width - 10 - 10) / 20)
      unit: units
      note: One row along the front, of dwellings 20 ft wide, with a side yard at each end
      cite: [30-412.4(2)c, 30-412.5(2)b]
    - {standard: setback_front, min: 15, unit: ft, cite: 30-412.5}
    - {standard: setback_side_int, for: attached, min: 10, unit: ft, cite: 30-412.5(2)b}
    - {standard: setback_side_int, min: 5, unit: ft, cite: 30-412.5(1)b}
    - {standard: setback_rear, min: 5, unit: ft, cite: 30-412.5}
    - {standard: lot_coverage, max: 55, unit: percent, cite: 30-412.6}
    - {standard: height, max: 35, unit: ft, cite: 30-412.8}

R-7:
  name: Single- and Two-Family Urban Residential
  cite: 30-413.2
  uses_from: R-1
  uses:
    - {use: attached, cite: 30-413.2(2)}
    - {use: two_family, cite: 30-413.2(3)}
  standards:
    - {standard: lot_size, for: single_family, min: 3600, unit: sq ft, cite: 30-413.5(1)}
    - {standard: lot_width, for: single_family, min: 30, unit: ft, cite: 30-413.5(1)}
    - {standard: lot_size, for: two_family, min: 4400, unit: sq ft, cite: 30-413.5(3)}
    - {standard: lot_width, for: two_family, min: 42, unit: ft, cite: 30-413.5(3)}
    - {standard: lot_size_per_unit, for: attached, min: 2200, unit: sq ft, cite: 30-413.5(2)}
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
    - {use: attached, cite: 30-413.11(2)}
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
    - {standard: lot_size, for: two_family, min: 3400, unit: sq ft, cite: 30-413.14(3)}
    - {standard: lot_width, for: two_family, min: 28, unit: ft, cite: 30-413.14(3)}
    - {standard: lot_size_per_unit, for: attached, min: 2200, unit: sq ft, cite: 30-413.14(2)}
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
      unit: ft
      note: It follows the abutting building that is closest to the street
      cite: 30-413.15(1)
    - {standard: setback_side_int, for: office, min: 5, unit: ft, cite: 30-413.15(2)b}
    - {standard: setback_side_int, min: 3, unit: ft, cite: 30-413.15(2)a}
    - {standard: setback_rear, min: 5, unit: ft, cite: 30-413.15(4)}
    - {standard: lot_coverage, max: 65, unit: percent, cite: 30-413.16}
    - {standard: stories, when: two_story_block, max: 2, unit: stories, cite: 30-413.19(2)}
    - {standard: stories, max: 3, unit: stories, cite: 30-413.19(1)}
    - {standard: stories, for: [single_family, two_family, attached, multifamily], min: 2, unit: stories, cite: 30-413.19(3)}
  not_encoded:
    - {text: "A front yard may be no deeper than 18 ft, and a house may have one zero side yard", cite: 30-413.15}
    - {text: A building must face the street with a raised first floor, cite: 30-413.17}

R-43:
  name: Multifamily Residential
  cite: 30-414.1
  uses_from: R-1
  uses:
    - {use: [attached, two_family, multifamily], cite: 30-414.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-414.1(5)}
  standards:
    - {standard: [lot_size, lot_width, density, lot_size_per_unit, units], same_as: R-6, cite: 30-414.4(a)}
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
    - {use: [attached, two_family, multifamily], cite: 30-416.1}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-416.1(5)}
  standards:
    - {standard: [lot_size, lot_width, lot_size_per_unit, units], same_as: R-7, cite: 30-416.4(a)}
    - {standard: lot_size_per_unit, for: multifamily, min: 2200, unit: sq ft, cite: 30-416.4(b)}
    - {standard: setback_front, for: [single_family, two_family, attached], min: 15, unit: ft, cite: 30-416.5(1)}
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
    - {use: [attached, two_family, multifamily], cite: 30-418.1}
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
    - {use: [attached, two_family, multifamily], cite: 30-419.2}
    - {use: day_care, note: It needs a fenced outdoor play area., cite: 30-419.2(7)}
    - use: [art_gallery, personal_service, grocery, laundry, restaurant, retail, office]
      requires:
        - {text: a corner lot, test: lot_type == 'corner', cite: 30-419.3(a)}
        - {text: the ground floor of a building devoted to another use, test: beneath_other_use, cite: 30-419.3(b)(1)}
      note: At most 1,500 sq ft without a conditional use permit. Of personal services, only barber shops and beauty salons.
      cite: 30-419.3
  standards:
    - {standard: lot_size, for: single_family, min: 3000, unit: sq ft, cite: 30-419.5(1)}
    - {standard: lot_width, for: single_family, min: 25, unit: ft, cite: 30-419.5(1)}
    - {standard: lot_size, for: two_family, min: 3200, unit: sq ft, cite: 30-419.5(3)}
    - {standard: lot_width, for: two_family, min: 27, unit: ft, cite: 30-419.5(3)}
    - {standard: lot_size, for: multifamily, min: 4000, unit: sq ft, cite: 30-419.5(5)}
    - {standard: lot_size_per_unit, for: multifamily, min: 1000, unit: sq ft, cite: 30-419.5(5)}
    - {standard: lot_size_per_unit, for: attached, min: 2200, unit: sq ft, cite: 30-419.5(2)}
    - standard: units
      for: attached
      max: floor((lot_width - (19 - 16) - (19 - 16)) / 16)
      unit: units
      note: One row along the front, on lots 16 ft wide and 19 ft at each end
      cite: 30-419.5(2)
    - {standard: setback_front, min: 0, unit: ft, cite: 30-419.6(1)}
    - {standard: setback_side_int, for: [single_family, two_family, attached], min: 3, unit: ft, cite: 30-419.6(2)a}
    - {standard: setback_side_int, min: 5, unit: ft, cite: 30-419.6(2)b}
    - {standard: setback_rear, for: [single_family, two_family, attached], min: 5, unit: ft, cite: 30-419.6(3)a}
    - {standard: setback_rear, min: 15, unit: ft, cite: 30-419.6(3)b}
    - {standard: open_space, for: multifamily, min: 30, unit: percent, cite: 30-419.7}
    - {standard: lot_coverage, when: use != 'multifamily', max: 65, unit: percent, cite: 30-419.8}
    - {standard: floor_area, for: [retail, office], max: 1500, unit: sq ft, cite: 30-419.3(b)(2)}
    - {standard: stories, max: 3, unit: stories, cite: 30-419.10(1)}
    - {standard: stories, for: [single_family, two_family, attached, multifamily], min: 2, unit: stories, cite: 30-419.10(4)}
  not_encoded:
    - {text: A front yard may be no deeper than 15 ft, cite: 30-419.6(1)}
    - {text: "A fourth story is allowed over a parking deck, or near a street corner", cite: 30-419.10}
    - {text: Street facades need a share of windows, cite: 30-419.11}

R-73:
  name: Multifamily Residential
  cite: 30-420.1
  uses_from: R-1
  uses:
    - {use: [attached, two_family, multifamily], cite: 30-420.1}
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
      note: The yield sets no floor area aside for that use.
      cite: 30-433.2(8)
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
  not_encoded:
    - {text: A lot line that abuts an R district must be screened, cite: 30-433.6}
    - {text: Retail sales of liquor or tobacco need a conditional use permit, cite: 30-433.3}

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
      note: The yield sets no floor area aside for that use.
      cite: 30-434.1(7)
  standards:
    - {standard: setback_front, min: "min(15, abutting_front_yard)", unit: ft, note: No closer to the street than an abutting building, cite: 30-434.3(1)}
    - {standard: setback_side_int, when: side_abuts_r_or_ro, min: 10, unit: ft, note: Applied to both sides, cite: 30-434.3(2)}
    - {standard: setback_side_int, min: 0, unit: ft, cite: 30-434.3(2)}
    - {standard: setback_rear, when: rear_near_r_or_ro, min: 20, unit: ft, cite: 30-434.3(3)}
    - {standard: setback_rear, min: 0, unit: ft, cite: 30-434.3(3)}
    - {standard: floor_area, max: 10000, unit: sq ft, note: For one building, cite: 30-434.1}
    - {standard: height, max: 25, unit: ft, cite: 30-434.5}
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
      note: The yield sets no floor area aside for that use.
      cite: 30-436.1(12)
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
  not_encoded:
    - {text: A side lot line that abuts an R district must be screened, cite: 30-436.4}
    - {text: Retail sales of liquor or tobacco need a conditional use permit, cite: 30-436.2}

TOD-1:
  name: Transit-Oriented Nodal
  cite: 30-457.2
  uses:
    - {use: [single_family, two_family, attached, multifamily], cite: 30-457.2(7)}
    - use: [art_gallery, bank, catering, day_care, grocery, hotel, laundry, office, medical_office, personal_service, pet_service, recreation, restaurant, retail]
      note: No drive-up facility is allowed.
      cite: 30-457.2
    - {use: brewery, note: "At most 10,000 barrels of beer a year.", cite: 30-457.2(4)}
    - {use: nightclub, status: special_permit, note: By conditional use permit., cite: 30-457.3(1)}
  standards:
    - {standard: setback_front, min: 0, unit: ft, cite: 30-457.5(1)a}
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
    - {text: A front yard may be no deeper than 20 ft, cite: 30-457.5(1)}
    - {text: "Dwellings need usable open space of a tenth of their floor area, which roofs and balconies may supply", cite: 30-457.6}
    - {text: "Facades need a share of windows, and must span 80% of the frontage", cite: [30-457.10, 30-457.11]}
