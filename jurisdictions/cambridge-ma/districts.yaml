# C-1 has no minimum lot size, no cap on dwellings and no floor area ratio. Other districts on the map are not encoded.

C-1:
  name: Residence C-1
  cite: map
  uses:
    - {use: multifamily, cite: announcement}
    - {use: [single_family, two_family, row_house], cite: unchecked}
  standards:
    - {standard: stories, max: 4, unit: storeys, cite: announcement}
    - {standard: height, max: 45, unit: ft, cite: announcement}
    - {standard: stories, for: multifamily, effect: relax, when: inclusionary_bonus and lot_sqft >= 5000, max: 6, unit: storeys, cite: announcement}
    - {standard: height, for: multifamily, effect: relax, when: inclusionary_bonus and lot_sqft >= 5000, max: 74, unit: ft, cite: announcement}
    - {standard: setback_side_int, min: 5, unit: ft, cite: proposal}
    - {standard: setback_rear, min: 5, unit: ft, cite: proposal}
    - {standard: setback_front, min: 10, unit: ft, cite: unchecked}
    - standard: setback_side_ext
      same_as: setback_front
      note: No street side yard is known, so it is taken to be a second front yard
      cite: unchecked
    - {standard: open_space, min: 30, unit: percent, cite: unchecked}
    - {standard: affordable_share, for: multifamily, when: inclusionary_bonus and stories > 4, min: 20, unit: percent, cite: announcement}
    - {standard: affordable_share, for: multifamily, when: total_units >= 10, min: 20, unit: percent, note: The inclusionary rule, cite: unchecked}
  not_encoded:
    - {text: Exceptions to the side and rear yards, cite: proposal}
    - {text: "The rents and prices of inclusionary units, and whether their share is of dwellings or of floor area", cite: announcement}
    - {text: "Whatever else the ordinance requires, since its text has not been read", cite: unchecked}
