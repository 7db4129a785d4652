# Of the rows for one standard, the first that holds governs. general.yaml adds the rules that reach across zones.
#
# A setback ratio of 1:3 is a yard of a third of the building's height. Walls are taken to be upright.
# `&name` names a list where it first appears, and `*name` repeats it.

# Article III: residential zones.

R-20:
  name: Residential, 20,000 sq ft lots
  cite: 3-102
  uses:
    - {use: [single_family, two_family, fourplex, multifamily], cite: 3-102}
    - use: replacement
      requires:
        - &standing_house {text: a detached or semi-detached house that already stands there, test: "existing_use in ('detached', 'semi_detached')"}
        - {text: a substandard lot, test: "recorded_area < 20000 or width_at_yard + map_error < (120 if lot_type == 'corner' else 100) or lot_frontage + map_error < 75", cite: [12-901, 3-105]}
      cite: 12-901(B)
  standards:
    - {standard: units, for: multifamily, max: 4, unit: units, cite: 3-102(A.2)}
    - {standard: lot_size, min: 20000, unit: sq ft, cite: 3-105(A)}
    - {standard: lot_width, min: 120 if lot_type == 'corner' else 100, unit: ft, cite: 3-105(B)}
    - {standard: lot_frontage, min: 75, unit: ft, cite: 3-105(C)}
    - {standard: setback_front, min: "min(40, neighbour_front_yard_min)", unit: ft, cite: 3-106(A)(1)}
    - {standard: setback_side_ext, min: "min(40, side_street_front_yard)", unit: ft, cite: [3-106(A)(1), 2-205]}
    - {standard: setback_side_int, min: "max(12, height / 2)", unit: ft, cite: 3-106(A)(2)}
    - {standard: setback_rear, min: "max(12, height)", unit: ft, cite: 3-106(A)(3)}
    - {standard: far, max: 0.25, unit: ratio, cite: 3-106(B)}
    - {standard: height, max: 30, unit: ft, cite: 3-106(C)}
  not_encoded:
    - {text: A lot with radial lines on a curved street needs only 55 ft of frontage, cite: 3-105(C)}

R-12:
  name: Residential, 12,000 sq ft lots
  cite: 3-202
  uses:
    - {use: [single_family, two_family, fourplex, multifamily], cite: 3-202}
    - use: replacement
      requires:
        - *standing_house
        - {text: a substandard lot, test: "recorded_area < 12000 or width_at_yard + map_error < (95 if lot_type == 'corner' else 80) or lot_frontage + map_error < 60", cite: [12-901, 3-205]}
      cite: 12-901(B)
  standards:
    - {standard: units, for: multifamily, max: 4, unit: units, cite: 3-202(A.2)}
    - {standard: lot_size, min: 12000, unit: sq ft, cite: 3-205(A)}
    - {standard: lot_width, min: 95 if lot_type == 'corner' else 80, unit: ft, cite: 3-205(B)}
    - {standard: lot_frontage, min: 60, unit: ft, cite: 3-205(C)}
    - {standard: setback_front, min: "min(35, neighbour_front_yard_min)", unit: ft, cite: 3-206(A)(1)}
    - {standard: setback_side_ext, min: "min(35, side_street_front_yard)", unit: ft, cite: [3-206(A)(1), 2-205]}
    - {standard: setback_side_int, min: "max(10, height / 2)", unit: ft, cite: 3-206(A)(2)}
    - {standard: setback_rear, min: "max(10, height)", unit: ft, cite: 3-206(A)(3)}
    - {standard: far, max: 0.30, unit: ratio, cite: 3-206(B)}
    - {standard: height, max: 30, unit: ft, cite: 3-206(C)}
  not_encoded:
    - {text: A lot with radial lines on a curved street needs only 45 ft of frontage, cite: 3-205(C)}

R-8:
  name: Residential, 8,000 sq ft lots
  cite: 3-302
  uses:
    - {use: [single_family, two_family, fourplex, multifamily], cite: 3-302}
    - use: replacement
      requires:
        - *standing_house
        - text: a substandard lot
          test: recorded_area < (9000 if lot_type == 'corner' else 8000) or width_at_yard + map_error < (80 if lot_type == 'corner' else 65) or lot_frontage + map_error < 40
          cite: [12-901, 3-305]
      cite: 12-901(B)
  standards:
    - {standard: units, for: multifamily, max: 4, unit: units, cite: 3-302(A.2)}
    - {standard: lot_size, min: 9000 if lot_type == 'corner' else 8000, unit: sq ft, cite: 3-305(A)}
    - {standard: lot_width, min: 80 if lot_type == 'corner' else 65, unit: ft, cite: 3-305(B)}
    - {standard: lot_frontage, min: 40, unit: ft, cite: 3-305(C)}
    - {standard: setback_front, min: "min(30, neighbour_front_yard_min)", unit: ft, cite: 3-306(A)(1)}
    - {standard: setback_side_ext, min: "min(30, side_street_front_yard)", unit: ft, cite: [3-306(A)(1), 2-205]}
    - {standard: setback_side_int, min: "max(8, height / 2)", unit: ft, cite: 3-306(A)(2)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 3-306(A)(3)}
    - {standard: far, max: 0.35, unit: ratio, cite: 3-306(B)}
    - {standard: height, max: 30, unit: ft, cite: 3-306(C)}

R-5:
  name: Residential, 5,000 sq ft lots
  cite: 3-402
  uses:
    - {use: [single_family, two_family, fourplex, multifamily], cite: 3-402}
    - use: replacement
      requires:
        - *standing_house
        - text: a substandard lot
          test: recorded_area < (6500 if lot_type == 'corner' else 5000) or width_at_yard + map_error < (65 if lot_type == 'corner' else 50) or lot_frontage + map_error < 40
          cite: [12-901, 3-405]
      cite: 12-901(B)
  standards:
    - {standard: units, for: multifamily, max: 4, unit: units, cite: 3-402(A.2)}
    - {standard: lot_size, min: 6500 if lot_type == 'corner' else 5000, unit: sq ft, cite: 3-405(A)}
    - {standard: lot_width, min: 65 if lot_type == 'corner' else 50, unit: ft, cite: 3-405(B)}
    - {standard: lot_frontage, min: 40, unit: ft, cite: 3-405(C)}
    - {standard: setback_front, min: "min(20, neighbour_front_yard_min)", unit: ft, cite: 3-406(A)(1)}
    - {standard: setback_side_ext, min: "min(20, side_street_front_yard)", unit: ft, cite: [3-406(A)(1), 2-205]}
    - {standard: setback_side_int, min: "max(7, height / 3)", unit: ft, cite: 3-406(A)(2)}
    - {standard: setback_rear, min: "max(7, height)", unit: ft, cite: 3-406(A)(3)}
    - {standard: far, max: 0.45, unit: ratio, cite: 3-406(B)}
    - {standard: height, max: 30, unit: ft, cite: 3-406(C)}

R-2-5:
  name: Residential, 5,000 sq ft lots and semi-detached pairs
  cite: 3-502
  uses:
    - {use: [single_family, two_family, fourplex, multifamily], cite: 3-502}
    - {use: semi_detached, cite: [3-502(B), 3-505(A)(2)]}
    - use: replacement
      requires:
        - *standing_house
        - text: a substandard lot
          test: >
            (existing_use == 'semi_detached' and (recorded_area < (3250 if lot_type == 'corner' else 2500) or min(width_at_yard, lot_frontage) + map_error < 25))
            or (existing_use == 'detached' and (recorded_area < (6500 if lot_type == 'corner' else 5000)
            or width_at_yard + map_error < (65 if lot_type == 'corner' else 50) or lot_frontage + map_error < 40))
          cite: [12-901, 3-505]
      cite: 12-901(B)
  standards:
    - {standard: units, for: multifamily, max: 4, unit: units, cite: 3-502(B.1)}
    - {standard: lot_size, for: semi_detached, min: 3250 if lot_type == 'corner' else 2500, unit: sq ft, cite: 3-505(A)(2)}
    - {standard: lot_size, min: 6500 if lot_type == 'corner' else 5000, unit: sq ft, cite: 3-505(A)(1)}
    - {standard: [lot_width, lot_frontage], for: semi_detached, min: 25, unit: ft, cite: [3-505(B), 3-505(C)]}
    - {standard: lot_width, min: 65 if lot_type == 'corner' else 50, unit: ft, cite: 3-505(B)}
    - {standard: lot_frontage, min: 40, unit: ft, cite: 3-505(C)}
    - {standard: setback_front, min: "min(20, neighbour_front_yard_min)", unit: ft, cite: 3-506(A)(1)}
    - {standard: setback_side_ext, min: "min(20, side_street_front_yard)", unit: ft, cite: [3-506(A)(1), 2-205]}
    - {standard: setback_side_int, min: "max(7, height / 3)", unit: ft, cite: 3-506(A)(2)}
    - {standard: setback_rear, min: "max(7, height)", unit: ft, cite: 3-506(A)(3)}
    - {standard: far, max: 0.45, unit: ratio, cite: 3-506(B)}
    - {standard: height, max: 30, unit: ft, cite: 3-506(C)}

RA:
  name: Multi-unit
  cite: 3-602
  uses:
    - {use: &houses [single_family, two_family, semi_detached, row_house, attached], cite: 3-602}
    - {use: &flats [fourplex, multifamily], cite: 3-602(D)}
    - {use: day_care, status: special_permit, cite: 3-603(A.1)}
  standards:
    - {standard: density, for: *houses, max: 22, unit: units/acre, cite: 3-605(A)}
    - {standard: lot_size_per_unit, for: *houses, min: 1980, unit: sq ft, cite: 3-605(B)(2)}
    - {standard: &frontage [lot_width, lot_frontage], for: row_house, min: &row_width "38 if lot_type == 'corner' else 26 if party_walls == 1 else 18", unit: ft, cite: 3-605(C)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 3-605(C)(1)}
    - {standard: *frontage, min: 50, unit: ft, cite: 3-605(C)(1)}
    - {standard: units, for: attached, max: &row_length "floor((lot_width - (26 - 18) - ((38 if lot_type == 'corner' else 26) - 18)) / 18)", unit: units, note: One row along the front, cite: 3-605(C)(2)}
    - {standard: setback_front, min: &front "min(20, neighbour_front_yard_min)", unit: ft, cite: 3-606(A)(1)}
    - {standard: setback_side_ext, min: &second_front "min(20, side_street_front_yard)", unit: ft, cite: [3-606(A)(1), 2-205]}
    - {standard: setback_side_int, when: lot_width < 25, min: 0, unit: ft, cite: 3-606(A)(2)(e)}
    - {standard: setback_side_int, for: &townhouses [row_house, attached], min: "max(8, height / 3)", unit: ft, cite: 3-606(A)(2)(b)}
    - {standard: setback_side_int, for: *flats, min: "max(16, height / 2)", unit: ft, cite: 3-606(A)(2)(c)}
    - {standard: setback_side_int, min: "max(7, height / 3)", unit: ft, cite: 3-606(A)(2)(a)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 3-606(A)(3)}
    - {standard: open_space, min: 35, unit: percent, cite: 3-606(B)}
    - {standard: far, max: 0.75, unit: ratio, cite: 3-606(C)}
    - {standard: height, for: &one_or_two [single_family, two_family, semi_detached], max: 30, unit: ft, cite: 3-606(D)}
    - {standard: height, max: 45, unit: ft, cite: 3-606(D)}
    - {standard: lot_size_per_unit, for: *houses, effect: relax, when: special_permit, min: 1600, unit: sq ft, cite: 3-605(B)(2)}

RB:
  name: Townhouse
  cite: 3-702
  uses:
    - {use: *houses, cite: 3-702}
    - use: *flats
      requires:
        - {text: land that held multi-unit buildings before 1978, test: apartments_before_1978}
      cite: 3-707(A)
    - {use: day_care, status: special_permit, cite: 3-703(C)}
  standards:
    - {standard: density, for: *houses, max: 30 if historic_district else 22, unit: units/acre, cite: 3-705(A)}
    - {standard: lot_size_per_unit, min: 1980, unit: sq ft, cite: 3-705(B)(1)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 3-705(C)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 3-705(C)(1)}
    - {standard: *frontage, min: 50, unit: ft, cite: 3-705(C)(1)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 3-705(C)(2)}
    - {standard: [setback_front, setback_side_ext], when: historic_district, min: 0, unit: ft, cite: 3-706(A)(2)}
    - {standard: setback_front, min: *front, unit: ft, cite: 3-706(A)(1)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [3-706(A)(1), 2-205]}
    - {standard: setback_side_int, when: lot_width < 25, min: 0, unit: ft, cite: [3-706(A)(3)(e), 3-706(A)(4)(c)]}
    - {standard: setback_side_int, when: historic_district, min: 5, unit: ft, cite: 3-706(A)(4)}
    - {standard: setback_side_int, for: *flats, min: "max(16, height / 2)", unit: ft, cite: 3-706(A)(3)(c)}
    - {standard: setback_side_int, min: "max(8, height / 3)", unit: ft, cite: 3-706(A)(3)}
    - {standard: setback_side_other, when: historic_district and lot_width < 35, min: 0, unit: ft, cite: 3-706(A)(4)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 3-706(A)(5)}
    - {standard: open_space, min: 35, unit: percent, cite: 3-706(B)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 3-706(C)}
    - {standard: far, max: 0.75, unit: ratio, cite: 3-706(C)}
    - {standard: height, for: *one_or_two, when: not historic_district, max: 30, unit: ft, cite: 3-706(D)(1)(a)}
    - {standard: height, max: 45, unit: ft, cite: 3-706(D)}
    - {standard: lot_size_per_unit, effect: relax, when: special_permit, min: 1600, unit: sq ft, cite: 3-705(B)(1)}
  not_encoded:
    - {text: Land in an urban renewal project may have multi-unit dwellings or a higher density, cite: 3-707}

RCX:
  name: Medium density apartment
  cite: 3-802
  uses:
    - {use: *townhouses, cite: 3-802(A)}
    - {use: *flats, cite: 3-802(B)}
    - {use: day_care, status: special_permit, cite: 3-803(D)}
    - {use: [grocery, personal_service, restaurant], status: special_permit, note: Only on the lowest floors of a multi-unit building of four or more stories., cite: 3-803(J)}
  standards:
    - {standard: density, for: *townhouses, max: 35, unit: units/acre, cite: 3-805(A)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1600, unit: sq ft, cite: 3-805(B)(2)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 3-805(C)(2)}
    - {standard: *frontage, min: 50, unit: ft, cite: 3-805(C)(1)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 3-805(C)(2)}
    - {standard: &fronts [setback_front, setback_side_ext], min: 0, unit: ft, cite: 3-806(A)(1)}
    - {standard: setback_side_int, when: lot_width < 25, min: 0, unit: ft, cite: 3-806(A)(2)(d)}
    - {standard: setback_side_int, for: *flats, min: "max(16, height / 3)", unit: ft, cite: 3-806(A)(2)(a)}
    - {standard: setback_side_int, min: "max(8, height / 3)", unit: ft, cite: 3-806(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 3-806(A)(3)}
    - {standard: open_space, min: 35, unit: percent, cite: 3-806(B)}
    - {standard: far, max: 1.25, unit: ratio, cite: 3-806(C)}
    - {standard: height, max: 50, unit: ft, cite: 3-806(D)}
    - {standard: density, for: *townhouses, effect: relax, when: special_permit, max: 54.45, unit: units/acre, cite: 3-805(A)}
  not_encoded:
    - {text: "A development approved before July 6, 1966 keeps an older rule for open space", cite: 3-807(C)}

RC:
  name: High density apartment
  cite: 3-902
  uses:
    - {use: *townhouses, cite: 3-902(A)}
    - {use: *flats, cite: 3-902(B)}
    - {use: day_care, status: special_permit, cite: 3-903(E)}
    - use: [grocery, personal_service, restaurant]
      status: special_permit
      note: Only within a multi-unit building of four or more stories. A development of 2,000 dwellings may have some shops by right.
      cite: [3-903(K), 3-902(I)]
  standards:
    - {standard: density, for: *townhouses, max: 54.45, unit: units/acre, cite: 3-905(A)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1600, unit: sq ft, cite: 3-905(B)(2)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 3-905(C)(2)}
    - {standard: *frontage, min: 50, unit: ft, cite: 3-905(C)(1)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 3-905(C)(2)}
    - {standard: *fronts, min: 0, unit: ft, cite: 3-906(A)(1)}
    - {standard: setback_side_int, when: lot_width < 25, min: 0, unit: ft, cite: 3-906(A)(2)(d)}
    - {standard: setback_side_int, for: *flats, min: "max(16, height / 3)", unit: ft, cite: 3-906(A)(2)(a)}
    - {standard: setback_side_int, min: "max(8, height / 3)", unit: ft, cite: 3-906(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 3-906(A)(3)}
    - {standard: open_space, min: 35, unit: percent, cite: 3-906(B)}
    - {standard: far, max: 1.25, unit: ratio, cite: 3-906(C)}
    - {standard: height, max: 150, unit: ft, cite: 3-906(D)}
  not_encoded:
    - {text: "A development approved before July 6, 1966 keeps an older rule for open space", cite: 3-907(C)}
    - {text: "South of the Capital Beltway, a building stands 80 ft back from Washington Street", cite: 3-908(A)}

RD:
  name: High density apartment
  cite: 3-1001
  uses:
    - {use: *flats, cite: 3-1001(A)}
    - {use: restaurant, status: special_permit, note: In at most 5% of a multi-unit building., cite: 3-1002(F)}
  standards:
    - {standard: density, max: 100, unit: units/acre, cite: 3-1004(A)}
    - {standard: lot_size, min: 1, unit: acres, cite: 3-1004(B)}
    - {standard: lot_frontage, min: 100, unit: ft, cite: 3-1004(C)}
    - {standard: *fronts, min: 0, unit: ft, cite: 3-1005(A)(1)}
    - {standard: [setback_side_int, setback_rear], min: "max(16, height / 2)", unit: ft, cite: 3-1005(A)}
    - {standard: open_space, min: 40, unit: percent, cite: 3-1005(B)}
    - {standard: height, max: 150, unit: ft, cite: 3-1005(D)}
  not_encoded:
    - {text: Half of the land given to parking may count as open space, cite: 3-1005(B)}
    - {text: A tenth of a multi-unit building may hold offices and some shops, cite: 3-1001(C)}

RM:
  name: Townhouse
  cite: 3-1102
  uses:
    - {use: *houses, cite: 3-1102}
    - {use: day_care, status: special_permit, cite: 3-1103}
  standards:
    - {standard: density, max: 30, unit: units/acre, cite: 3-1105(A)}
    - {standard: lot_size_per_unit, min: 1452, unit: sq ft, cite: 3-1105(B)(1)}
    - {standard: *frontage, for: row_house, min: 18, unit: ft, cite: 3-1105(C)(2)}
    - {standard: *frontage, min: 25, unit: ft, cite: 3-1105(C)(1)}
    - {standard: units, for: attached, max: floor((lot_width - 5 - 5) / 18), unit: units, note: One row along the front, cite: [3-1105(C)(2), 3-1106(A)(2)]}
    - {standard: setback_front, min: block_front_yard_mean, unit: ft, note: The block's average, cite: 3-1106(A)(1)}
    - {standard: setback_side_ext, min: block_front_yard_mean, unit: ft, note: The front street's average stands for the side street's, cite: 3-1106(A)(4)}
    - {standard: setback_side_int, min: 0 if lot_width < 25 else 5, unit: ft, cite: 3-1106(A)(2)}
    - {standard: setback_side_other, min: 0 if lot_width < 35 else 5, unit: ft, cite: 3-1106(A)(2)}
    - {standard: setback_rear, for: *one_or_two, when: lot_type == 'corner', same_as: setback_side_int, note: A corner lot has no rear yard, cite: 2-205}
    - {standard: setback_rear, min: "max(16, height / 2)", unit: ft, cite: [3-1106(A)(3)(a), 3-1106(A)(4)]}
    - {standard: open_space, min: "max(0.35, 300 / lot_sqft)", unit: fraction, cite: 3-1106(B)(1)}
    - {standard: far, max: 1.50, unit: ratio, cite: 3-1106(C)}
    - {standard: height, max: 45 if ridge_along_street else 35, unit: ft, cite: 3-1106(D)}
  not_encoded:
    - {text: "A lot that had less than 35% of open space on June 24, 1992 need keep only that much", cite: 3-1106(B)(1)}
    - {text: "Section 3-1108, which follows this one, is missing from the copy that was read", cite: 3-1107}

RS:
  name: Townhouse
  cite: 3-1202
  uses:
    - {use: *townhouses, cite: 3-1202(A)}
  standards:
    - {standard: density, max: 15, unit: units/acre, cite: 3-1205(A)}
    - {standard: lot_size_per_unit, min: 2904, unit: sq ft, cite: 3-1205(B)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 3-1205(C)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 3-1205(C)}
    - {standard: *fronts, min: 20, unit: ft, cite: [3-1206(A)(1), 2-205]}
    - {standard: setback_side_int, min: "max(8, height / 3)", unit: ft, cite: 3-1206(A)(2)}
    - {standard: setback_rear, min: "max(16, height)", unit: ft, cite: 3-1206(A)(3)}
    - {standard: open_space, min: 35, unit: percent, cite: 3-1206(B)}
    - {standard: far, max: 0.75, unit: ratio, cite: 3-1206(C)}
    - {standard: height, max: 35, unit: ft, cite: 3-1206(D)}

RT:
  name: Townhouse
  cite: 3-1302
  uses:
    - {use: *townhouses, cite: 3-1302(A)}
  standards:
    - {standard: density, max: 9.5, unit: units/acre, note: Density is reckoned lot by lot, cite: [3-1305(A), 1-400(B)(3)(b)]}
    - {standard: lot_size_per_unit, min: 2500, unit: sq ft, cite: 3-1305(B)}
    - {standard: lot_width, for: row_house, min: 45 if lot_type == 'corner' or party_walls == 1 else 22, unit: ft, cite: 3-1305(C)}
    - {standard: units, for: attached, max: floor((lot_width - (45 - 24) - (45 - 24)) / 24), unit: units, note: One row along the front, cite: 3-1305(C)}
    - {standard: *fronts, for: row_house, min: 4, unit: ft, cite: [3-1306(A)(1)(b), 2-205]}
    - {standard: *fronts, min: 6, unit: ft, cite: [3-1306(A)(1)(a), 2-205]}
    - {standard: setback_side_int, min: "max(12, height / 2)", unit: ft, cite: 3-1306(A)(2)}
    - {standard: setback_rear, min: "max(12, height)", unit: ft, cite: 3-1306(A)(3)}
    - {standard: lot_coverage, max: 30, unit: percent, cite: 3-1306(B)}
    - {standard: far, max: 0.5, unit: ratio, cite: 3-1306(C)}
    - {standard: height, max: 35, unit: ft, cite: 3-1306(D)}
  not_encoded:
    - {text: "Each dwelling needs a further 1,000 sq ft in its yards or in common open space", cite: 3-1305(B)}

RMF:
  name: Residential multi-unit
  cite: 3-1402
  uses:
    - {use: *flats, cite: 3-1402(A)}
    - use: [day_care, grocery, medical_office, personal_service, restaurant]
      requires:
        - {text: a place within a multi-unit building}
      cite: 3-1402(C)
  standards:
    - {standard: *fronts, min: 0, unit: ft, cite: 3-1405(A)(1)}
    - {standard: [setback_side_int, setback_rear], min: 8, unit: ft, cite: 3-1405(A)}
    - {standard: open_space, min: 25, unit: percent, cite: 3-1405(B)}
    - {standard: far, max: 0.75, unit: ratio, cite: 3-1406(A)}
    - {standard: height, max: height_limit, unit: ft, cite: 3-1407}
    - {standard: far, effect: relax, when: special_permit, max: 3.0, unit: ratio, note: With a third of the increase affordable, cite: 3-1406(B)}
  not_encoded:
    - {text: A multi-unit building may also hold shops and offices, cite: 3-1402(C)}

# Article IV: commercial, office and industrial zones. Auxiliary dwellings count as nonresidential for area and bulk.

CL:
  name: Commercial low
  cite: 4-102
  uses:
    - {use: &homes [single_family, two_family, semi_detached, row_house, attached, fourplex, multifamily], cite: 4-102}
    - {use: &business [auxiliary, retail, office], cite: 4-102}
    - {use: &services [day_care, grocery, medical_office, personal_service, recreation], cite: 4-102}
    - {use: restaurant, status: special_permit, note: &restaurant "By administrative approval, or by right within a commercial complex.", cite: [4-102.1(B), 4-102(J.2)]}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-105(B)(1)}
    - {standard: lot_size_per_unit, for: &pairs [two_family, semi_detached], min: 2500, unit: sq ft, cite: 4-105(B)(1)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1980, unit: sq ft, cite: 4-105(B)(1)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 4-105(B)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-105(B)(2)}
    - {standard: *frontage, for: *homes, min: 50, unit: ft, cite: 4-105(B)(2)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 4-105(B)(2)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-108}
    - {standard: &yards [setback_front, setback_side_ext, setback_side_int, setback_rear], for: *business, min: 0, unit: ft, cite: 4-106(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-106(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-106(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: &flat_side "0 if lot_width < 25 else max(16, height / 2)", unit: ft, cite: 4-106(A)(2)(b)}
    - {standard: setback_side_int, min: &house_side "0 if lot_width < 25 else max(8, height / 3)", unit: ft, cite: 4-106(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-106(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-106(A)(2)(d)}
    - {standard: far, for: *business, max: 0.75 if lot_sqft <= 5500 else 0.5, unit: ratio, cite: 4-106(B)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 4-106(B)(2)}
    - {standard: far, max: 0.75, unit: ratio, cite: 4-106(B)(2)}
    - {standard: density, for: *houses, when: historic_district, max: 30, unit: units/acre, cite: 4-106(B)(2)}
    - {standard: density, for: *townhouses, max: 22, unit: units/acre, cite: 4-106(B)(2)}
    - {standard: height, max: 35, unit: ft, cite: 4-106(C)}
    - {standard: far, for: *business, effect: relax, when: special_permit, max: 0.75, unit: ratio, cite: 4-106(B)(1)}
    - {standard: height, effect: relax, when: special_permit, max: 45, unit: ft, cite: 4-106(C)}
  not_encoded:
    - {text: "On Mount Vernon Avenue, an overlay allows eight auxiliary dwellings and limits the ground floor's uses", cite: [6-602, 6-603]}

CC:
  name: Commercial community
  cite: 4-202
  uses:
    - {use: *homes, cite: 4-202}
    - {use: *business, cite: 4-202}
    - {use: *services, cite: 4-202}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-202.1(B), 4-202(I.2)]}
    - {use: [auto_repair, fuel_station], status: special_permit, cite: 4-203}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-205(B)(1)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-205(B)(1)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1980, unit: sq ft, cite: 4-205(B)(1)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 4-205(B)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-205(B)(2)}
    - {standard: *frontage, for: *homes, min: 50, unit: ft, cite: 4-205(B)(2)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 4-205(B)(2)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-208}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-206(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-206(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-206(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-206(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-206(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-206(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-206(A)(2)(d)}
    - {standard: far, for: *business, max: 0.5, unit: ratio, cite: 4-206(B)(1)}
    - {standard: far, max: 0.75, unit: ratio, cite: 4-206(B)(2)}
    - {standard: density, for: *townhouses, max: 22, unit: units/acre, cite: 4-206(B)(2)}
    - {standard: height, max: 35, unit: ft, cite: 4-206(C)}
    - {standard: height, effect: relax, when: special_permit, max: 45, unit: ft, cite: 4-206(C)}

CSL:
  name: Commercial service low
  cite: 4-302
  uses:
    - {use: *homes, cite: 4-302}
    - {use: *business, cite: 4-302}
    - {use: *services, cite: 4-302}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-302.1(B), 4-302(J.1)]}
    - {use: [auto_repair, catering, fuel_station], status: special_permit, cite: 4-303}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-305(B)(1)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-305(B)(1)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1980, unit: sq ft, cite: 4-305(B)(1)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 4-305(B)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-305(B)(2)}
    - {standard: *frontage, for: *homes, min: 50, unit: ft, cite: 4-305(B)(2)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 4-305(B)(2)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-308}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-306(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-306(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-306(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-306(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-306(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-306(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-306(A)(2)(d)}
    - {standard: far, for: *business, max: 0.5, unit: ratio, cite: 4-306(B)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 4-306(B)(2)}
    - {standard: far, max: 0.75, unit: ratio, cite: 4-306(B)(2)}
    - {standard: density, for: *houses, when: historic_district, max: 30, unit: units/acre, cite: 4-306(B)(2)}
    - {standard: density, for: *townhouses, max: 22, unit: units/acre, cite: 4-306(B)(2)}
    - {standard: height, max: 50, unit: ft, cite: 4-306(C)}

CG:
  name: Commercial general
  cite: 4-402
  uses:
    - {use: *homes, cite: 4-402}
    - {use: *business, cite: 4-402}
    - {use: *services, cite: 4-402}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-402.1(B), 4-402(J.2)]}
    - {use: [auto_repair, fuel_station, hotel], status: special_permit, cite: 4-403}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-405(B)(1)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-405(B)(1)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1980, unit: sq ft, cite: 4-405(B)(1)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 4-405(B)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-405(B)(2)}
    - {standard: *frontage, for: *homes, min: 50, unit: ft, cite: 4-405(B)(2)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 4-405(B)(2)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-408}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-406(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-406(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-406(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-406(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-406(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-406(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-406(A)(2)(d)}
    - {standard: far, for: *business, max: 0.5, unit: ratio, cite: 4-406(B)(1)}
    - {standard: far, max: 0.75, unit: ratio, cite: 4-406(B)(2)}
    - {standard: density, for: *townhouses, max: 22, unit: units/acre, cite: 4-406(B)(2)}
    - {standard: height, max: 50, unit: ft, cite: 4-406(C)}

CD:
  name: Commercial downtown
  cite: 4-502
  uses:
    - {use: *homes, cite: 4-502}
    - {use: *business, cite: 4-502}
    - {use: *services, cite: 4-502}
    - {use: restaurant, status: special_permit, note: By administrative approval., cite: 4-502.1(E)}
    - {use: [catering, hotel], status: special_permit, cite: 4-503}
  standards:
    - {standard: lot_size_per_unit, for: *houses, min: 1452, unit: sq ft, cite: 4-505(B)(1)}
    - {standard: *frontage, for: *flats, min: 50, unit: ft, cite: 4-505(B)(2)(a)}
    - {standard: *frontage, for: *one_or_two, min: 25, unit: ft, cite: 4-505(B)(2)(b)}
    - {standard: *frontage, for: row_house, min: 18, unit: ft, cite: 4-505(B)(2)(c)}
    - {standard: units, for: attached, max: floor((lot_width - 5 - 5) / 18), unit: units, note: One row along the front, cite: [4-505(B)(2)(c), 4-506(A)(2)(b)]}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-508}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-506(A)(1)}
    - {standard: setback_front, min: block_front_yard_mean, unit: ft, note: The block's average, cite: 4-506(A)(2)(a)}
    - {standard: setback_side_ext, min: block_front_yard_mean, unit: ft, note: The front street's average stands for the side street's, cite: [4-506(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: "max(25, height / 3)", unit: ft, cite: 4-506(A)(2)(b)(2)}
    - {standard: setback_side_int, min: 0 if lot_width < 25 else 5, unit: ft, cite: 4-506(A)(2)(b)(1)}
    - {standard: setback_rear, for: *flats, min: "max(25, height)", unit: ft, cite: 4-506(A)(2)(c)(2)}
    - {standard: setback_rear, min: "max(16, height / 2)", unit: ft, cite: 4-506(A)(2)(c)(1)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: [4-506(A)(2)(d), 4-506(A)(2)(e)]}
    - {standard: far, for: *business, max: 1.5, unit: ratio, cite: 4-506(B)(1)}
    - {standard: far, for: *flats, max: 1.25, unit: ratio, cite: 4-506(B)(2)}
    - {standard: far, max: 1.50, unit: ratio, cite: 4-506(B)(2)}
    - {standard: height, for: *houses, max: 45 if ridge_along_street else 35, unit: ft, cite: 4-506(C)}
    - {standard: height, max: 50, unit: ft, cite: 4-506(C)}
    - {standard: far, for: *business, effect: relax, when: special_permit, max: 2.5, unit: ratio, cite: 4-506(B)(1)}
  not_encoded:
    - {text: "A house whose lot had less than 35% of open space on June 24, 1992 need keep only that much", cite: 4-506(A)(2)(e)}

CD-X:
  name: Commercial downtown (Old Town North)
  cite: 4-602
  uses:
    - {use: *homes, cite: 4-602}
    - {use: *business, cite: 4-602}
    - {use: *services, cite: 4-602}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-602.1(F), 4-602(K.1)]}
    - {use: [catering, hotel], status: special_permit, cite: 4-603}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-605(B)(1)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-605(B)(1)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1245, unit: sq ft, cite: 4-605(B)(1)}
    - {standard: *frontage, for: row_house, min: 18, unit: ft, cite: 4-605(B)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-605(B)(2)}
    - {standard: *frontage, for: *homes, min: 50, unit: ft, cite: 4-605(B)(2)}
    - {standard: units, for: attached, max: floor((lot_width - 8 - 8) / 18), unit: units, note: One row along the front, cite: [4-605(B)(2), 4-606(A)(2)(b)]}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-608}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-606(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-606(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-606(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-606(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-606(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-606(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-606(A)(2)(d)}
    - {standard: far, for: *business, max: 1.5, unit: ratio, cite: 4-606(B)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 4-606(B)(2)}
    - {standard: far, max: 1.25, unit: ratio, cite: 4-606(B)(2)}
    - {standard: density, for: *houses, max: 35, unit: units/acre, cite: 4-606(B)(2)}
    - {standard: height, max: height_limit, unit: ft, cite: 4-606(C)}
    - {standard: far, for: *business, effect: relax, when: special_permit, max: 2.5, unit: ratio, cite: 4-606(B)(1)}
    - {standard: lot_size_per_unit, for: *townhouses, effect: relax, when: special_permit, min: 436, unit: sq ft, cite: 4-605(B)(1)}
  not_encoded:
    - {text: "A small lot in a retail focus area, and one block by special use permit, may have more floor area", cite: 4-606(B)}

CR:
  name: Commercial regional
  cite: 4-702
  uses:
    - {use: [retail, day_care, grocery, personal_service, recreation, restaurant], cite: 4-702}
    - {use: [auto_repair, fuel_station, hotel], status: special_permit, cite: 4-703}
  standards:
    - {standard: *yards, min: 0, unit: ft, note: The zone states no yards, cite: 4-705}
    - {standard: far, max: 1.0, unit: ratio, cite: 4-705(A)}
    - {standard: height, max: 77, unit: ft, cite: 4-705(B)}
    - {standard: height, effect: relax, when: special_permit, max: 150, unit: ft, cite: 4-705(B)}
  not_encoded:
    - {text: "A development must have room for 500,000 sq ft of leasable floor space", cite: 4-706}

OC:
  name: Office commercial
  cite: 4-802
  uses:
    - {use: *homes, cite: 4-802}
    - {use: *business, cite: 4-802}
    - {use: *services, cite: 4-802}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-802.1(B), 4-802(K.1)]}
    - {use: [auto_repair, catering, fuel_station, hotel], status: special_permit, cite: 4-803}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-805(B)(1)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-805(B)(1)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1600, unit: sq ft, cite: 4-805(B)(1)}
    - {standard: *frontage, for: row_house, min: *row_width, unit: ft, cite: 4-805(B)(2)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-805(B)(2)}
    - {standard: *frontage, for: *homes, min: 50, unit: ft, cite: 4-805(B)(2)}
    - {standard: units, for: attached, max: *row_length, unit: units, note: One row along the front, cite: 4-805(B)(2)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-808}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-806(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-806(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-806(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-806(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-806(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-806(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-806(A)(2)(d)}
    - {standard: far, for: *business, max: 1.00, unit: ratio, cite: 4-806(B)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 4-806(B)(2)}
    - {standard: far, max: 1.25, unit: ratio, cite: 4-806(B)(2)}
    - {standard: density, for: *houses, when: historic_district, max: 30, unit: units/acre, cite: 4-806(B)(2)}
    - {standard: density, for: *townhouses, max: 22, unit: units/acre, cite: 4-806(B)(2)}
    - {standard: height, max: 50, unit: ft, cite: 4-806(C)}

OCM(50):
  name: Office commercial medium (50)
  cite: 4-902
  uses:
    - {use: *homes, cite: 4-902}
    - {use: *business, cite: 4-902}
    - {use: *services, cite: 4-902}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-902.1(B), 4-902(K.1)]}
    - {use: [auto_repair, catering, fuel_station, hotel], status: special_permit, cite: 4-903}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-905(E)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-905(E)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-905(F)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 4-905(F)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-907}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-905(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-905(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-905(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-905(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-905(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-905(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-905(B)(1)}
    - {standard: far, max: 1.50, unit: ratio, cite: 4-905(C)}
    - {standard: density, for: *houses, max: 54.45, unit: units/acre, cite: 4-905(C)(2)}
    - {standard: height, max: 50, unit: ft, cite: 4-905(D)}
    - {standard: height, effect: relax, when: special_permit, max: 77, unit: ft, cite: 4-905(D)}

OCM(100):
  name: Office commercial medium (100)
  cite: 4-1002
  uses:
    - use: *homes
      requires:
        - &off_eisenhower {text: "a lot over 1,000 ft from Eisenhower Avenue, or else a special use permit", test: not near_eisenhower or special_permit}
      cite: [4-1002, 4-1003(BB.1)]
    - {use: *business, cite: 4-1002}
    - {use: *services, cite: 4-1002}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-1002.1(F), 4-1002(K.1)]}
    - {use: [auto_repair, catering, fuel_station, hotel], status: special_permit, cite: 4-1003}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-1005(E)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-1005(E)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-1005(F)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 4-1005(F)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-1007}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-1005(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-1005(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-1005(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-1005(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-1005(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-1005(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-1005(B)(1)}
    - {standard: far, max: 1.50, unit: ratio, cite: 4-1005(C)}
    - {standard: density, for: *houses, max: 54.45, unit: units/acre, cite: 4-1005(C)(2)}
    - {standard: height, max: 100, unit: ft, cite: 4-1005(D)}
    - {standard: height, effect: relax, when: special_permit, max: 150, unit: ft, cite: 4-1005(D)}

OCH:
  name: Office commercial high
  cite: 4-1102
  uses:
    - {use: *homes, requires: [*off_eisenhower], cite: [4-1102, 4-1103(Y.1)]}
    - {use: [office, day_care, medical_office, recreation], cite: 4-1102}
    - use: [retail, grocery, personal_service]
      requires:
        - {text: "offices on the same lot, or else a special use permit", test: beside_offices or special_permit}
      cite: [4-1102(J), 4-1102(M), 4-1103(X)]
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-1102.1(F), 4-1102(L.2)]}
    - {use: [auto_repair, fuel_station, hotel], status: special_permit, cite: 4-1103}
    - {use: catering, status: special_permit, note: "By administrative approval, in an industrial or flex space center.", cite: 4-1102.1(A.1)}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 4-1105(E)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 4-1105(E)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 4-1105(F)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 4-1105(F)}
    - {standard: *yards, for: *business, min: 0, unit: ft, cite: 4-1105(A)(1)}
    - {standard: setback_front, min: *front, unit: ft, cite: 4-1105(A)(2)(a)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [4-1105(A)(2)(a), 2-205]}
    - {standard: setback_side_int, for: *flats, min: *flat_side, unit: ft, cite: 4-1105(A)(2)(b)}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 4-1105(A)(2)(b)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 4-1105(A)(2)(c)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 4-1105(B)(1)}
    - {standard: far, for: *business, max: 2.0, unit: ratio, cite: 4-1105(C)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 4-1105(C)(2)(b)}
    - {standard: far, max: 2.0 if near_metro else 1.25, unit: ratio, cite: 4-1105(C)(2)}
    - {standard: density, for: *houses, max: 30 if historic_district else 54.45, unit: units/acre, cite: 4-1105(C)(2)}
    - {standard: height, max: 100, unit: ft, cite: 4-1105(D)}
    - {standard: far, effect: relax, when: "special_permit and (near_metro or use in ('retail', 'office'))", max: 3.0, unit: ratio, cite: 4-1105(C)}
    - {standard: height, effect: relax, when: special_permit, max: 150, unit: ft, cite: 4-1105(D)}
  not_encoded:
    - {text: A small lot of record near the King Street Metro Station may have a nonresidential floor area ratio of 3.0, cite: 4-1105(C)(1)(b)}

I:
  name: Industrial
  cite: 4-1202
  uses:
    - {use: [retail, auto_repair, catering, fuel_station, grocery, personal_service, recreation], cite: 4-1202}
    - {use: [office, medical_office], note: "In a new building, not in the first 50 ft of the ground floor.", cite: [4-1202, 4-1202(DD)]}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-1202.1(A.1), 4-1202(V.1)]}
    - {use: day_care, status: special_permit, note: By administrative approval., cite: 4-1202.1(A.2)}
  standards:
    - {standard: *yards, min: 0, unit: ft, cite: 4-1205(A)}
    - {standard: far, max: 0.85, unit: ratio, cite: 4-1205(B)}
    - {standard: height, max: 50, unit: ft, cite: 4-1205(C)}
    - {standard: far, effect: relax, when: special_permit, max: 1.25, unit: ratio, cite: 4-1205(B)}
  not_encoded:
    - {text: "Warehouses, workshops and factories are permitted too, and are not sized", cite: 4-1202}

UT:
  name: Utilities and transportation
  cite: 4-1302
  standards:
    - {standard: *yards, min: 0, unit: ft, cite: 4-1305(A)}
    - {standard: far, max: 0.25, unit: ratio, cite: 4-1305(B)}
    - {standard: height, max: 35, unit: ft, cite: 4-1305(C)}

NR:
  name: Neighborhood retail (Arlandria)
  cite: 4-1403
  uses:
    - {use: [auxiliary, retail, day_care, grocery, personal_service, recreation], cite: 4-1403}
    - {use: [office, medical_office], note: "On the ground floor, its front may be at most 30 ft wide.", cite: 4-1403(A)(3)}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [4-1403.1(D), 4-1403(A)(4)]}
    - {use: *townhouses, status: special_permit, note: Only where they do not break a row of shops., cite: 4-1404(N)}
  standards:
    - {standard: all, for: *townhouses, same_as: RB, cite: 4-1404(N)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 4-1415}
    - {standard: setback_front, min: 10, max: 10, unit: ft, note: A build-to line, cite: 4-1408(A)(1)}
    - {standard: setback_side_ext, min: 10, unit: ft, cite: [4-1408(A)(1), 2-205]}
    - {standard: [setback_side_int, setback_rear], min: 0, unit: ft, note: The zone states no such yard, cite: 4-1408}
    - {standard: far, max: 0.5, unit: ratio, cite: 4-1408(B)(1)}
    - {standard: height, max: 35, unit: ft, cite: 4-1408(C)}
    - {standard: far, for: auxiliary, effect: relax, when: special_permit, max: 1.5, unit: ratio, cite: 4-1408(B)(2)}
  not_encoded:
    - {text: "A building must be at least 25 ft high, and may rise to 50 ft behind a step back", cite: 4-1408(C)}
    - {text: Less parking may be allowed near a public parking facility, cite: 4-1407}

# Article V: mixed use zones. Their yards are worded for each residential use, so multi-unit dwellings are given them too.

CRMU/L:
  name: Commercial residential mixed use (low)
  cite: 5-102
  uses:
    - {use: *homes, cite: 5-102}
    - {use: *business, cite: 5-102}
    - {use: *services, cite: 5-102}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [5-102.1(E), 5-102(G.2)]}
    - {use: hotel, status: special_permit, cite: 5-103(J)}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 5-111(A)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 5-111(A)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 5-111(B)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 5-111(B)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 5-112}
    - {standard: *yards, for: *business, min: 0, unit: ft, note: Only residential uses have yards, cite: 5-111(C)}
    - {standard: setback_front, min: *front, unit: ft, cite: 5-111(C)(1)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [5-111(C)(1), 2-205]}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 5-111(C)(2)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 5-111(C)(3)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 5-107(A)}
    - {standard: height, max: height_limit, unit: ft, cite: 5-106}
    - {standard: far, for: *business, max: 0.75, unit: ratio, cite: 5-105(A)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 5-105(A)(2)}
    - {standard: far, max: 1.0, unit: ratio, cite: 5-105(A)(2)}
    - {standard: far, for: *homes, effect: relax, when: special_permit, max: 1.5, unit: ratio, cite: 5-105(C)}

CRMU/M:
  name: Commercial residential mixed use (medium)
  cite: 5-202
  uses:
    - {use: *homes, cite: 5-202}
    - {use: *business, cite: 5-202}
    - {use: *services, cite: 5-202}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [5-202.1(E), 5-202(G.2)]}
    - {use: hotel, status: special_permit, cite: 5-203(J)}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 5-211(A)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 5-211(A)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 5-211(B)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 5-211(B)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 5-212}
    - {standard: *yards, for: *business, min: 0, unit: ft, note: Only residential uses have yards, cite: 5-211(C)}
    - {standard: setback_front, min: *front, unit: ft, cite: 5-211(C)(1)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [5-211(C)(1), 2-205]}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 5-211(C)(2)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 5-211(C)(3)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 5-207(A)}
    - {standard: height, max: height_limit, unit: ft, cite: 5-206}
    - {standard: far, for: retail, max: 0.75 + 0.25, unit: ratio, cite: 5-205(A)}
    - {standard: far, for: [office, auxiliary], max: 0.75, unit: ratio, cite: 5-205(A)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 5-205(A)(2)}
    - {standard: far, max: 1.0, unit: ratio, cite: 5-205(A)(2)}
    - {standard: far, for: *homes, effect: relax, when: special_permit, max: 2.0, unit: ratio, cite: 5-205(C)}
  not_encoded:
    - {text: Any building may add shops with a floor area ratio of 0.25, cite: 5-205}

CRMU/H:
  name: Commercial residential mixed use (high)
  cite: 5-302
  uses:
    - {use: *homes, cite: 5-302}
    - {use: *business, cite: 5-302}
    - {use: *services, cite: 5-302}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [5-302.1(E), 5-302(G.2)]}
    - {use: hotel, status: special_permit, cite: 5-303(J)}
  standards:
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 5-311(A)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 5-311(A)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 5-311(B)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 5-311(B)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 5-312}
    - {standard: *yards, for: *business, min: 0, unit: ft, note: Only residential uses have yards, cite: 5-311(C)}
    - {standard: setback_front, min: *front, unit: ft, cite: 5-311(C)(1)}
    - {standard: setback_side_ext, min: *second_front, unit: ft, cite: [5-311(C)(1), 2-205]}
    - {standard: setback_side_int, min: *house_side, unit: ft, cite: 5-311(C)(2)}
    - {standard: setback_rear, min: "max(8, height)", unit: ft, cite: 5-311(C)(3)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 5-307(A)}
    - {standard: height, max: height_limit, unit: ft, cite: 5-306}
    - {standard: far, for: retail, max: 1.25 + 0.25, unit: ratio, cite: 5-305(A)}
    - {standard: far, for: [office, auxiliary], max: 1.25, unit: ratio, cite: 5-305(A)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 5-305(A)(2)}
    - {standard: far, max: 1.0, unit: ratio, cite: 5-305(A)(2)}
    - {standard: far, for: *homes, effect: relax, when: special_permit, max: 2.5, unit: ratio, cite: 5-305(C)}
  not_encoded:
    - {text: "A mixed use building may have a floor area ratio of 1.25, and any building may add 0.25 of shops", cite: 5-305}

CRMU/X:
  name: Commercial residential mixed use (Old Town North)
  cite: 5-402
  uses:
    - {use: *houses, cite: 5-402}
    - use: [fourplex, multifamily, auxiliary, retail, office]
      status: special_permit
      note: The use is listed as permitted, but without a special use permit only houses are given floor area.
      cite: [5-402, 5-406(A)]
    - {use: *services, note: "In an existing building. Health profession offices must be above the ground floor.", cite: 5-402}
    - {use: restaurant, status: special_permit, note: *restaurant, cite: [5-402.1(E), 5-402(A.9.1)]}
    - {use: hotel, status: special_permit, cite: 5-403(L)}
  standards:
    - {standard: lot_size_per_unit, for: *townhouses, min: 1452, unit: sq ft, cite: 5-404(A)(1)}
    - {standard: *frontage, for: row_house, min: 18, unit: ft, cite: 5-404(A)(2)}
    - {standard: units, for: attached, max: floor((lot_width - 8 - 8) / 18), unit: units, note: One row along the front, cite: 5-404(A)}
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 5-404(B)(1)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 5-404(B)(1)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 5-404(B)(2)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 5-404(B)(2)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 5-411}
    - {standard: setback_front, for: *one_or_two, min: *front, unit: ft, cite: 5-404(B)(3)(a)}
    - {standard: setback_side_ext, for: *one_or_two, min: *second_front, unit: ft, cite: [5-404(B)(3)(a), 2-205]}
    - {standard: setback_side_int, for: *houses, min: *house_side, unit: ft, cite: [5-404(A)(3), 5-404(B)(3)(b)]}
    - {standard: setback_rear, for: *townhouses, min: "max(16, height / 2)", unit: ft, cite: 5-404(A)(3)}
    - {standard: setback_rear, for: *one_or_two, min: "max(8, height)", unit: ft, cite: 5-404(B)(3)(c)}
    - {standard: *yards, min: 0, unit: ft, note: The zone states no such yard, cite: 5-404}
    - {standard: open_space, for: *flats, min: 25, unit: percent, cite: 5-408(A)}
    - {standard: far, for: *houses, max: 1.5, unit: ratio, cite: 5-406(A)}
    - {standard: far, max: 2.5, unit: ratio, cite: 5-406(B)}
    - {standard: height, max: height_limit, unit: ft, cite: 5-407}

W-1:
  name: Waterfront mixed use
  cite: 5-502
  uses:
    - use: *houses
      requires:
        - {text: "an approved site plan, since otherwise the ground floor is for shops and restaurants", test: ground_floor_homes, cite: 5-509}
      cite: 5-502
    - {use: [fourplex, multifamily, auxiliary, retail, office, grocery], cite: 5-502}
    - {use: [day_care, personal_service], note: Above the ground floor., cite: [5-502, 5-509]}
    - {use: restaurant, status: special_permit, note: By administrative approval., cite: 5-502.1(D)}
    - {use: hotel, status: special_permit, cite: 5-503(D)}
  standards:
    - {standard: density, for: *houses, max: 30, unit: units/acre, cite: 5-505(A)}
    - {standard: lot_size_per_unit, for: *townhouses, min: 1452, unit: sq ft, cite: 5-505(B)(2)}
    - {standard: *frontage, for: *flats, min: 50, unit: ft, cite: 5-505(C)(1)}
    - {standard: *frontage, for: row_house, min: 26 if party_walls == 1 else 18, unit: ft, cite: 5-505(C)(2)}
    - {standard: units, for: attached, max: floor((lot_width - (26 - 18) - (26 - 18)) / 18), unit: units, note: One row along the front, cite: 5-505(C)(2)}
    - {standard: lot_size_per_unit, for: single_family, min: 5000, unit: sq ft, cite: 5-512(A)}
    - {standard: lot_size_per_unit, for: *pairs, min: 2500, unit: sq ft, cite: 5-512(A)}
    - {standard: *frontage, for: semi_detached, min: 25, unit: ft, cite: 5-512(B)}
    - {standard: *frontage, for: [single_family, two_family], min: 50, unit: ft, cite: 5-512(B)}
    - {standard: units, for: auxiliary, max: 4, unit: units, cite: 5-513}
    - {standard: setback_front, for: *one_or_two, min: *front, unit: ft, cite: 5-512(C)(1)}
    - {standard: setback_side_ext, for: *one_or_two, min: *second_front, unit: ft, cite: [5-512(C)(1), 2-205]}
    - {standard: *fronts, min: 0, unit: ft, cite: 5-506(A)}
    - {standard: setback_side_int, for: *one_or_two, min: *house_side, unit: ft, cite: 5-512(C)(2)}
    - {standard: setback_side_int, for: *townhouses, min: 8 if lot_width > 25 else 0, unit: ft, cite: 5-506(B)(1)}
    - {standard: [setback_side_int, setback_rear], for: *flats, min: "max(16, height / 2)", unit: ft, cite: [5-506(B)(2), 5-506(C)]}
    - {standard: setback_side_int, min: 0, unit: ft, cite: 5-506(B)}
    - {standard: setback_rear, for: *one_or_two, min: "max(8, height)", unit: ft, cite: 5-512(C)(3)}
    - {standard: setback_rear, min: 8, unit: ft, cite: 5-506(C)}
    - {standard: open_space, for: *homes, min: 35, unit: percent, cite: 5-508(A)}
    - {standard: commercial_stories, for: *flats, when: not ground_floor_homes, min: 1, unit: stories, cite: 5-509(A)}
    - {standard: floor_area, for: retail, max: 10000, unit: sq ft, cite: 5-502(F.1)}
    - {standard: far, for: retail, max: 0.75 + 0.25, unit: ratio, cite: 5-504(A)}
    - {standard: far, for: [office, auxiliary], max: 0.75, unit: ratio, cite: 5-504(A)(1)}
    - {standard: far, for: *houses, when: historic_district, max: 1.50, unit: ratio, cite: 5-504(A)(2)}
    - {standard: far, max: 1.0, unit: ratio, cite: 5-504(A)(2)}
    - {standard: height, max: height_limit, unit: ft, cite: 5-507}
    - {standard: far, for: *homes, effect: relax, when: special_permit, max: 2.0, unit: ratio, cite: 5-504(C)}
  not_encoded:
    - {text: Any building may add shops with a floor area ratio of 0.25, cite: 5-504}
    - {text: Offices may take the ground floor only under an approved site plan, cite: 5-509}
    - {text: Land on the river must give a walkway and bikeway, cite: 5-508(A)}

# Article VI: special zones.

POS:
  name: Public open space
  cite: 6-102
  standards:
    - {standard: height, max: 30, unit: ft, cite: 6-106(A)}

WPR:
  name: Waterfront park and recreation
  cite: 6-202
  standards:
    - {standard: *fronts, min: 20, unit: ft, cite: [6-204(A), 2-205]}
    - {standard: [setback_side_int, setback_rear], min: 12, unit: ft, cite: 6-204}
    - {standard: lot_coverage, max: 30, unit: percent, cite: 6-205}
    - {standard: open_space, min: 25, unit: percent, cite: 6-206}
    - {standard: height, max: 30, unit: ft, cite: 6-207}

KR:
  name: King Street urban retail
  cite: 6-702
  uses:
    - {use: [retail, grocery], cite: 6-702(A)(1)(e)}
    - {use: [fourplex, multifamily, auxiliary], note: "Above the ground floor, or behind its first 50 ft.", cite: 6-702(B)(1)(b)}
    - {use: [office, medical_office], note: "Above the ground floor, or behind its first 50 ft.", cite: 6-702(B)(1)}
    - {use: [day_care, personal_service, recreation], note: "On the ground floor, its front must be under 30 ft wide.", cite: 6-702(A)(1)}
    - {use: restaurant, status: special_permit, note: By administrative approval., cite: 6-702(C)(3)}
    - {use: [catering, hotel], status: special_permit, cite: [6-702(A)(2)(f), 6-702(B)(2)(c)]}
  standards:
    - {standard: *yards, min: 0, unit: ft, cite: 6-705(A)}
    - {standard: units, for: auxiliary, max: 8, unit: units, cite: 6-704}
    - {standard: commercial_stories, for: *flats, min: 1, unit: stories, cite: 6-702}
    - {standard: floor_area, for: retail, max: 10000, unit: sq ft, cite: 6-702(A)(1)(e)}
    - {standard: open_space, for: *flats, min: 150 * total_units / lot_sqft, unit: fraction, cite: 6-705(B)}
    - {standard: far, for: *business, max: 2.0 if west_of_peyton else 1.5, unit: ratio, cite: 6-705(C)}
    - {standard: far, max: 2.0 if west_of_peyton and near_metro else 1.25, unit: ratio, cite: 6-705(C)}
    - {standard: height, max: 77 if west_of_peyton else 50, unit: ft, cite: [6-705(D), 6-405(A)]}
    - {standard: parking, for: auxiliary, min: total_units, unit: spaces, note: "They may also be within 500 ft of the lot", cite: 6-704}
    - {standard: far, effect: relax, when: special_permit and not west_of_peyton, max: 2.5, unit: ratio, cite: 6-705(C)(1)}
    - {standard: far, effect: relax, when: "special_permit and west_of_peyton and (near_metro or use not in ('fourplex', 'multifamily'))", max: 3.0, unit: ratio, cite: 6-705(C)(2)}
  not_encoded:
    - {text: "A building must step back from a home behind it, and its ground floor must be 14 ft high", cite: 6-705(E)}

# Section 5-602, Table 1: coordinated development districts. These are the rules that apply without a CDD special use permit
# (5-608). Where one district follows several zones, only its plan says which applies where, so the fact `base_zone` decides.

"CDD#1":
  name: Duke Street
  cite: [5-602(A), 5-608]
  uses_from: OC
  standards:
    - {standard: all, same_as: OC, cite: 5-602(A)}
    - {standard: far, effect: replace, max: 1.25 if near_metro else 1.0, unit: ratio, cite: 5-602(A)}
    - {standard: height, effect: replace, max: 77, unit: ft, cite: 5-602(A)}

"CDD#2":
  name: Eisenhower Avenue Metro
  cite: [5-602(A), 5-608]
  uses_from: OC
  standards:
    - {standard: all, same_as: OC, cite: 5-602(A)}
    - {standard: far, effect: replace, max: 1.25, unit: ratio, cite: 5-602(A)}
    - {standard: height, effect: replace, max: 150 if hoffman_tract else 100, unit: ft, cite: 5-602(A)}
  not_encoded:
    - {text: "No building may stand on land that the small area plan shows as open space or road", cite: 5-602(A)}

"CDD#3":
  name: Cameron Center
  cite: [5-602(A), 5-608]
  uses_from: OC
  standards:
    - {standard: all, same_as: OC, cite: 5-602(A)}
    - {standard: far, effect: replace, max: 1.5, unit: ratio, cite: 5-602(A)}
    - {standard: height, effect: replace, max: 77, unit: ft, cite: 5-602(A)}

"CDD#4":
  name: Winkler Tract
  cite: [5-602(A), 5-608]
  uses:
    - {use: [single_family, two_family, semi_detached, row_house, attached, fourplex, multifamily], cite: 5-602(A)}
    - use: [auxiliary, retail, office, day_care, grocery, medical_office, personal_service, recreation]
      requires:
        - {text: "a part of the district that follows the OC or CG zone, or else a CDD special use permit", test: "base_zone in ('OC', 'CG')"}
      cite: 5-602(A)
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'OC', same_as: OC, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'CG', same_as: CG, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'RA', same_as: RA, cite: 5-602(A)}
    - {standard: far, effect: tighten, max: 1.0, unit: ratio, cite: 5-602(A)}
  not_encoded:
    - {text: "Developed land may not exceed the floor area ratio that it has, and heights and setbacks differ along Beauregard Street", cite: 5-602(A)}

"CDD#5":
  name: Stone Tract
  cite: [5-602(A), 5-608]
  uses_from: RA
  standards:
    - {standard: all, same_as: RA, cite: 5-602(A)}

"CDD#6":
  name: Mt. Vernon Village Center/Birchmere
  cite: [5-602(A), 5-608]
  uses_from: NR
  uses:
    - {use: *flats, status: special_permit, note: By CDD special use permit., cite: 5-602(A)}
  standards:
    - {standard: all, same_as: NR, cite: 5-602(A)}
    - {standard: far, for: auxiliary, effect: replace, max: 0.75, unit: ratio, cite: 5-602(A)}

"CDD#7":
  name: Route 1 Properties
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached]
      requires:
        - {text: "a part of the district that follows the RB or OC zone, or else a CDD special use permit", test: "base_zone in ('RB', 'OC')"}
      cite: 5-602(A)
    - {use: [row_house, attached], cite: 5-602(A)}
    - use: [fourplex, multifamily]
      requires:
        - {text: "a part of the district that follows the RC or OC zone, or else a CDD special use permit", test: "base_zone in ('RC', 'OC')"}
      cite: 5-602(A)
    - use: [auxiliary, retail, office, day_care, grocery, medical_office, personal_service, recreation]
      requires:
        - {text: "a part of the district that follows the OC zone, or else a CDD special use permit", test: "base_zone == 'OC'"}
      cite: 5-602(A)
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'RB', same_as: RB, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'RC', same_as: RC, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'OC', same_as: OC, cite: 5-602(A)}
    - {standard: height, when: base_zone == 'RC', effect: tighten, max: 45, unit: ft, cite: 5-602(A)}

"CDD#8":
  name: Trade Center
  cite: [5-602(A), 5-608]
  uses_from: CG
  standards:
    - {standard: all, same_as: CG, cite: 5-602(A)}

"CDD#9":
  name: Cameron Station
  cite: [5-602(A), 5-608]
  uses_from: R-8
  uses:
    - {use: [semi_detached, row_house, attached, retail], status: special_permit, note: By CDD special use permit., cite: 5-602(A)}
    - {use: replacement, status: prohibited, note: "It is a rule of the R-8 zone itself, and not of this district.", cite: 12-901}
  standards:
    - {standard: all, same_as: R-8, cite: 5-602(A)}

"CDD#10":
  name: Potomac Yards/Greens
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached, row_house, attached]
      requires:
        - {text: "a part of the district that follows the RB or CSL zone, or else a CDD special use permit", test: "base_zone in ('RB', 'CSL')"}
      cite: 5-602(A)
    - use: [fourplex, multifamily, auxiliary, day_care]
      requires:
        - {text: "a part of the district that follows the CSL zone, or else a CDD special use permit", test: "base_zone == 'CSL'"}
      cite: 5-602(A)
    - use: [retail, office, grocery, medical_office, personal_service, recreation]
      requires:
        - {text: "a part of the district that follows the CSL or I zone, or else a CDD special use permit", test: "base_zone in ('CSL', 'I')"}
      cite: 5-602(A)
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'RB', same_as: RB, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'CSL', same_as: CSL, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'I', same_as: I, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'UT', same_as: UT, cite: 5-602(A)}

"CDD#11":
  name: South Carlyle
  cite: [5-602(A), 5-608]
  uses_from: OCM(100)
  standards:
    - {standard: all, same_as: OCM(100), cite: 5-602(A)}
    - {standard: far, effect: replace, max: 1.0, unit: ratio, cite: 5-602(A)}
  not_encoded:
    - {text: "No building may stand on land that the small area plan shows as open space or road", cite: 5-602(A)}

"CDD#12":
  name: Safeway-Datatel
  cite: [5-602(A), 5-608]
  uses_from: NR
  uses:
    - {use: *flats, status: special_permit, note: By CDD special use permit., cite: 5-602(A)}
  standards:
    - {standard: all, same_as: NR, cite: 5-602(A)}
    - {standard: far, for: auxiliary, effect: replace, max: 0.75, unit: ratio, cite: 5-602(A)}

"CDD#13":
  name: Triangle sites
  cite: [5-602(A), 5-608]
  uses_from: CL
  uses:
    - {use: *houses, status: prohibited, cite: 5-602(A)}
  standards:
    - {standard: all, same_as: CL, cite: 5-602(A)}

"CDD#14":
  name: Giant-CVS
  cite: [5-602(A), 5-608]
  uses_from: CL
  standards:
    - {standard: all, same_as: CL, cite: 5-602(A)}

"CDD#15":
  name: Braddock Gateway
  cite: [5-602(A), 5-608]
  uses:
    - {use: [single_family, two_family, semi_detached, row_house, attached, fourplex, multifamily, auxiliary, retail, office, day_care, grocery, medical_office, personal_service, recreation], cite: 5-602(A)}
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'CRMU/H', same_as: CRMU/H, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'OCM(50)', same_as: OCM(50), cite: 5-602(A)}
    - {standard: far, when: base_zone == 'CRMU/H', effect: replace, max: 1.25, unit: ratio, cite: 5-602(A)}
    - {standard: height, when: base_zone == 'CRMU/H', effect: replace, max: 77, unit: ft, cite: 5-602(A)}

"CDD#16":
  name: James Bland
  cite: [5-602(A), 5-608]
  uses_from: RB
  uses:
    - {use: *flats, status: special_permit, note: By CDD special use permit., cite: 5-602(A)}
  standards:
    - {standard: all, same_as: RB, cite: 5-602(A)}

"CDD#17":
  name: Landmark Gateway
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached, row_house, attached, fourplex, multifamily, auxiliary, day_care]
      requires:
        - {text: "a part of the district that follows the CG zone, or else a CDD special use permit", test: "base_zone == 'CG'"}
      cite: 5-602(A)
    - {use: [retail, office, grocery, medical_office, personal_service, recreation], cite: 5-602(A)}
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'CG', same_as: CG, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'I', same_as: I, cite: 5-602(A)}

"CDD#17a":
  name: Cameron Park
  cite: [5-602(A), 5-608]
  uses_from: CSL
  standards:
    - {standard: all, same_as: CSL, cite: 5-602(A)}

"CDD#19":
  name: North Potomac Yard
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached, row_house, attached, fourplex, multifamily, auxiliary, day_care]
      requires:
        - {text: "a part of the district that follows the CSL zone, or else a CDD special use permit", test: "base_zone == 'CSL'"}
      cite: 5-602(A)
    - {use: [retail, office, grocery, medical_office, personal_service, recreation], cite: 5-602(A)}
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'CSL', same_as: CSL, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'I', same_as: I, cite: 5-602(A)}
  not_encoded:
    - {text: "The whole district may hold at most 610,000 sq ft", cite: 5-602(A)}

"CDD#20":
  name: Harris Teeter of Old Town North
  cite: [5-602(A), 5-608]
  uses_from: CD
  standards:
    - {standard: all, same_as: CD, cite: 5-602(A)}

"CDD#21":
  name: Beauregard
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family]
      requires:
        - {text: "a part of the district that follows the RA, CG, OC or R-12 zone, or else a CDD special use permit", test: "base_zone in ('RA', 'CG', 'OC', 'R-12')"}
      cite: 5-602(A)
    - use: [semi_detached]
      requires:
        - {text: "a part of the district that follows the RA, CG or OC zone, or else a CDD special use permit", test: "base_zone in ('RA', 'CG', 'OC')"}
      cite: 5-602(A)
    - use: [row_house, attached]
      requires:
        - {text: "a part of the district that follows the RA, CG, OC or RC zone, or else a CDD special use permit", test: "base_zone in ('RA', 'CG', 'OC', 'RC')"}
      cite: 5-602(A)
    - {use: [fourplex, multifamily], cite: 5-602(A)}
    - use: [auxiliary, retail, office, day_care, grocery, medical_office, personal_service, recreation]
      requires:
        - {text: "a part of the district that follows the CG or OC zone, or else a CDD special use permit", test: "base_zone in ('CG', 'OC')"}
      cite: 5-602(A)
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'RA', same_as: RA, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'CG', same_as: CG, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'OC', same_as: OC, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'R-12', same_as: R-12, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'RC', same_as: RC, cite: 5-602(A)}
  not_encoded:
    - {text: "In the Garden and Greenway neighborhoods the floor area ratio may not increase, and no building may stand within 50 ft of North Beauregard Street", cite: 5-602(A)}

"CDD#22":
  name: Seminary Overlook
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached]
      requires:
        - {text: "a part of the district that follows the RA zone, or else a CDD special use permit", test: "base_zone == 'RA'"}
      cite: 5-602(A)
    - {use: [row_house, attached, fourplex, multifamily], cite: 5-602(A)}
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant, day_care, grocery, personal_service], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'RC', same_as: RC, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'RA', same_as: RA, cite: 5-602(A)}

"CDD#23":
  name: Fillmore/Beauregard
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached]
      requires:
        - {text: "a part of the district that follows the RA zone, or else a CDD special use permit", test: "base_zone == 'RA'"}
      cite: 5-602(A)
    - {use: [row_house, attached, fourplex, multifamily], cite: 5-602(A)}
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant, day_care, grocery, personal_service], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'RC', same_as: RC, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'RA', same_as: RA, cite: 5-602(A)}

"CDD#24":
  name: Oakville Triangle and Route 1 Corridor
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached, fourplex, multifamily]
      requires:
        - {text: "a part of the district that follows the CSL or R-2-5 zone, or else a CDD special use permit", test: "base_zone in ('CSL', 'R-2-5')"}
      cite: 5-602(A)
    - use: [row_house, attached, auxiliary, day_care]
      requires:
        - {text: "a part of the district that follows the CSL zone, or else a CDD special use permit", test: "base_zone == 'CSL'"}
      cite: 5-602(A)
    - use: [retail, office, grocery, medical_office, personal_service, recreation]
      requires:
        - {text: "a part of the district that follows the CSL or I zone, or else a CDD special use permit", test: "base_zone in ('CSL', 'I')"}
      cite: 5-602(A)
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'CSL', same_as: CSL, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'I', same_as: I, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'R-2-5', same_as: R-2-5, cite: 5-602(A)}

"CDD#25":
  name: ABC-Giant/Old Town North
  cite: [5-602(A), 5-608]
  uses_from: CG
  standards:
    - {standard: all, same_as: CG, cite: 5-602(A)}
  not_encoded:
    - {text: "The table names the zone as CG/Commercial Downtown, which is read as CG", cite: 5-602(A)}

"CDD#26":
  name: Public Storage/Boat US
  cite: [5-602(A), 5-608]
  uses_from: I
  uses:
    - {use: [row_house, attached, fourplex, multifamily, hotel], status: special_permit, note: By CDD special use permit., cite: 5-602(A)}
  standards:
    - {standard: all, same_as: I, cite: 5-602(A)}

"CDD#27":
  name: Greenhill/West Alexandria Properties
  cite: [5-602(A), 5-608]
  uses:
    - use: [single_family, two_family, semi_detached, row_house, attached, fourplex, multifamily, auxiliary, day_care]
      requires:
        - {text: "a part of the district that follows the CG zone, or else a CDD special use permit", test: "base_zone == 'CG'"}
      cite: 5-602(A)
    - {use: [retail, office, grocery, medical_office, personal_service, recreation], cite: 5-602(A)}
    - {use: [auto_repair, catering, fuel_station, hotel, restaurant], status: not_encoded, cite: 5-602(A)}
  standards:
    - {standard: all, when: base_zone == 'CG', same_as: CG, cite: 5-602(A)}
    - {standard: all, when: base_zone == 'I', same_as: I, cite: 5-602(A)}

"CDD#28":
  name: Greenhill South
  cite: [5-602(A), 5-608]
  uses_from: I
  uses:
    - {use: *flats, status: special_permit, note: By CDD special use permit., cite: 5-602(A)}
  standards:
    - {standard: all, same_as: I, cite: 5-602(A)}

"CDD#29":
  name: Landmark Neighborhood
  cite: [5-602(A), 5-608]
  uses_from: CRMU/L
  standards:
    - {standard: all, same_as: CRMU/L, cite: 5-602(A)}

"CDD#30":
  name: Potomac River Generating Station
  cite: [5-602(A), 5-608]
  uses_from: UT
  uses:
    - {use: [row_house, attached, fourplex, multifamily, retail, office, hotel, restaurant], status: special_permit, note: By CDD special use permit., cite: 5-602(A)}
  standards:
    - {standard: all, same_as: UT, cite: 5-602(A)}

"CDD#31":
  name: Eisenhower Conversion
  cite: [5-602(A), 5-608]
  uses_from: OCM(100)
  standards:
    - {standard: all, same_as: OCM(100), cite: 5-602(A)}
