# Drawn lots, since no map is shipped. The `demo` bundle tests the same rules on mapped lots in every district.
# To publish your copy of the city's map, add parcels from it with `parcel: PIN`.
labelled_by: model

parcels:
  - lot: {width: 110, depth: 200}
    district: R-1
    working: 22,000 sq ft, over the 20,000 sq ft and 100 ft of 30-402.4.
    uses:
      single_family: {status: permitted, front: 35, side: 10, rear: 10, buildable_sqft: (110 - 10 - 10) * (200 - 35 - 10), units: 1}
    other_uses: prohibited

  - lot: {width: 50, depth: 120, corner: yes}
    district: R-5
    set: {fact.reversed_corner: no}
    working: Exactly the 6,000 sq ft and 50 ft of 30-410.4, with the street side yard of 30-630.1(a).
    uses:
      single_family: {status: permitted, front: 25, side: 5, street_side: 10, rear: 5, buildable_sqft: (50 - 5 - 10) * (120 - 25 - 5), units: 1}
    other_uses: prohibited

  - lot: {width: 35, depth: 120}
    district: R-6
    overlays: HISTORIC
    working: 4,200 sq ft, so a house is conditional on 30-620.1, with side yards of a tenth of 35 ft. Two families need 6,000 sq ft.
    uses:
      single_family: {status: conditional, front: 15, side: 3.5, rear: 5, buildable_sqft: (35 - 3.5 - 3.5) * (120 - 15 - 5), units: 1}
      two_family: {status: permitted, units: 0}
      attached: permitted
    other_uses: prohibited

  - lot: {width: 100, depth: 125}
    district: R-53
    working: 12,500 sq ft at 1,250 each. Three stories on the envelope would hold 18 apartments of 1,059 gross sq ft.
    uses:
      multifamily: {status: permitted, front: 15, side: 15, rear: 15, buildable_sqft: (100 - 15 - 15) * (125 - 15 - 15), units: 12500 / 1250}
      retail: prohibited
      office: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: prohibited
    other_uses: permitted

  - lot: {width: 60, depth: 100, corner: yes}
    district: R-63
    set: {fact.beneath_other_use: yes}
    working: 6,000 sq ft at 1,000 each. 30-630.1(e) makes the rear a side yard, and 30-419.3 allows a corner shop.
    uses:
      multifamily: {status: permitted, front: 0, side: 5, street_side: 0, rear: 5, buildable_sqft: (60 - 5) * (100 - 5), units: 6000 / 1000}
      restaurant: permitted
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: not_encoded
    other_uses: permitted

  - lot: {width: 90, depth: 300}
    district: B-2
    set: {fact.side_abuts_r_or_ro: no, fact.rear_near_r_or_ro: yes}
    working: 27,000 sq ft is enough for a hotel, but 90 ft of frontage is not.
    uses:
      retail: {status: permitted, front: 25, side: 0, rear: 20, buildable_sqft: 90 * (300 - 25 - 20)}
      office: permitted
      multifamily: conditional
      hotel: prohibited
      mixed_use: permitted
    other_uses: prohibited

  - lot: {width: 15.6, depth: 110}
    district: R-6
    set: {fact.existing_use: house, fact.existing_units: 1}
    working: >-
      A house stands on it, so it is presumed to be a lot of record within a row. 30-620.1 lifts the area, density and unit width
      of 30-412.4, and there is no yard at a party wall. Two families need 6,000 sq ft all the same.
    uses:
      row_house: {status: permitted, front: 15, side: 0, rear: 5, buildable_sqft: 15.6 * (110 - 15 - 5), units: 1, accessory_units: 1}
      single_family: {status: permitted, side: 3}
      two_family: {status: permitted, units: 0}
      attached: permitted
    other_uses: prohibited

  - lot: {width: 22, depth: 120}
    district: R-6
    set: {fact.lot_of_record: yes, fact.party_walls: 1, fact.neighbours_built: 2, fact.neighbour_front_yard: 6}
    working: The end of a row has a side yard of 3 ft under 30-620.1(d), and its front yard is the neighbors' average (30-630.2).
    uses:
      row_house: {status: permitted, front: 6, side: 3, lesser_side: 0, rear: 5, buildable_sqft: (22 - 3) * (120 - 6 - 5), units: 1}
      single_family: permitted
      two_family: permitted
      two_family_attached: conditional
      attached: permitted
    other_uses: prohibited

  - lot: {width: 60, depth: 150}
    district: R-5
    set: {fact.neighbours_built: 2, fact.neighbour_front_yard: 40}
    working: Its neighbors stand further back than the district's 25 ft, so 30-630.2(a)(2) asks for their average.
    uses:
      single_family: {status: permitted, front: 40, buildable_sqft: (60 - 5 - 5) * (150 - 40 - 5), units: 1}
    other_uses: prohibited

  - lot: {width: 24, depth: 120}
    district: R-63
    set: {fact.party_walls: 1}
    working: 2,880 sq ft and 24 ft are enough for a two-family dwelling at the end of a row (30-419.5), but not for a detached house.
    uses:
      two_family_attached: {status: permitted, front: 0, side: 3, lesser_side: 0, units: 2}
      row_house: {status: permitted, units: 1}
      single_family: conditional
      mixed_use: not_encoded
      retail: prohibited
      office: prohibited
    other_uses: permitted

  - lot: {width: 100, depth: 125}
    district: RO-2
    working: 12,500 sq ft at 1,250 each, behind the 25 ft front yard of 30-426.5.
    uses:
      multifamily: {status: permitted, front: 25, side: 15, rear: 15, buildable_sqft: (100 - 15 - 15) * (125 - 25 - 15), units: 12500 / 1250}
      office: {status: permitted, side: 10, rear: 10}
      single_family: permitted
      two_family: permitted
      attached: permitted
      bank: conditional
    other_uses: prohibited

  - lot: {width: 100, depth: 150}
    district: B-4
    set: {fact.side_abuts_r_or_ro: no, fact.rear_near_r_or_ro: no, fact.street_oriented_frontage: no, fact.abutting_front_yard: 0, fact.front_to_centerline: 40}
    working: 15,000 sq ft at the ratio of 6.0 in 30-440.5. Open space takes 48% of the lot, and twelve stories clear the plane.
    uses:
      multifamily: {status: permitted, front: 0, side: 0, rear: 0, units: floor(6 * 15000 / (900 / 0.85))}
      row_house: prohibited
      two_family_attached: prohibited
    other_uses: permitted

  - lot: {width: 50, depth: 100}
    district: B-5
    set: {fact.side_near_r_or_ro: no, fact.rear_near_r_or_ro: yes, fact.street_oriented_frontage: yes}
    working: On a street of shops, dwellings must leave a third of the ground floor to other uses (30-442.1). Five stories are allowed.
    uses:
      mixed_use: {status: permitted, front: 0, side: 0, rear: 20, storeys: 5, units: floor(50 * 80 * (5 - 1 / 3) / (900 / 0.85))}
      retail: permitted
      office: permitted
      nightclub: special_permit
    other_uses: prohibited

  - lot: {width: 100, depth: 200}
    district: M-1
    set: {fact.side_near_r_or_ro: yes, fact.rear_near_r_or_ro: no}
    working: It has B-3's uses but no dwellings (30-452.1), and 25 ft of side yard next to homes.
    uses:
      retail: {status: permitted, front: 0, side: 25, rear: 0, buildable_sqft: (100 - 25 - 25) * 200}
      office: permitted
      brewery: permitted
    other_uses: prohibited

  - lot: {width: 100, depth: 150}
    district: RO-1
    working: 15,000 sq ft at 3,000 each (30-424.4), on two stories and the 40% of the lot that is not open space.
    uses:
      multifamily: {status: permitted, front: 25, side: 15, rear: 15, units: 15000 / 3000}
      retail: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: prohibited
    other_uses: permitted

  - lot: {width: 50, depth: 100}
    district: UB-2
    set: {fact.side_abuts_r_or_ro: no, fact.rear_near_r_or_ro: no, fact.abutting_front_yard: 0, fact.taller_neighbour: no}
    working: Three stories cover the lot (30-433.16), less a third of the ground floor for shops.
    uses:
      mixed_use: {status: permitted, front: 0, side: 0, rear: 0, units: floor(5000 * (3 - 1 / 3) / (900 / 0.85))}
      retail: permitted
      office: permitted
    other_uses: prohibited

  - lot: {width: 100, depth: 150}
    district: B-3
    set: {fact.side_abuts_r_or_ro: no, fact.rear_near_r_or_ro: no, fact.transitional_site: yes}
    working: >-
      Dwellings have 15 ft yards unless they share their building (30-438.3). A transitional site stays under 35 ft, and open space
      is a quarter of the floor area.
    uses:
      multifamily: {status: permitted, front: 0, side: 15, rear: 15, storeys: 3, units: floor(3 * 15000 / (1 + 3 * 0.25) / (900 / 0.85))}
      mixed_use: {status: permitted, side: 0, rear: 0}
      hotel: prohibited
      row_house: prohibited
      two_family_attached: prohibited
    other_uses: permitted

  - lot: {width: 50, depth: 100, corner: yes}
    district: B-6
    set: {fact.side_near_r_or_ro: no, fact.rear_near_r_or_ro: no, fact.street_oriented_frontage: no}
    working: It needs no yards, and 30-444.7 allows four stories.
    uses:
      multifamily: {status: permitted, street_side: 0, buildable_sqft: 50 * 100, units: floor(4 * 5000 / (900 / 0.85))}
      row_house: prohibited
      two_family_attached: prohibited
    other_uses: permitted

  - lot: {width: 50, depth: 100}
    district: B-7
    set: {fact.side_near_r_or_ro: no, fact.rear_near_r_or_ro: no}
    working: It permits no houses (30-446.2). Apartments with no shop wait on the kind of street, and those above shops do not.
    uses:
      mixed_use: {status: permitted, units: floor(5000 * (5 - 1 / 3) / (900 / 0.85))}
      multifamily: {status: conditional, units: floor(5 * 5000 / (900 / 0.85))}
      retail: permitted
      office: permitted
    other_uses: prohibited

  - lot: {width: 200, depth: 200}
    district: RF-1
    set: {fact.street_oriented_frontage: no}
    working: Three stories fill the envelope, and hold more than six would on the quarter of the lot that 30-447.4 allows.
    uses:
      multifamily: {status: permitted, side: 25, rear: 25, storeys: 3, units: floor(3 * 150 * 175 / (900 / 0.85))}
      row_house: prohibited
      two_family_attached: prohibited
    other_uses: permitted

  - lot: {width: 60, depth: 120}
    district: I
    working: A house follows the R-5 district (30-432.1).
    uses:
      single_family: {status: permitted, front: 25, side: 5, rear: 5, units: 1}
    other_uses: prohibited

  - lot: {width: 100, depth: 150}
    district: OS
    set: {fact.rear_near_r_or_ro: yes}
    working: It permits offices and no dwellings, with the yards of 30-450.4.
    uses:
      office: {status: permitted, front: 15, side: 10, rear: 25, buildable_sqft: (100 - 10 - 10) * (150 - 15 - 25)}
    other_uses: prohibited
