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
    other_uses: permitted

  - lot: {width: 60, depth: 100, corner: yes}
    district: R-63
    set: {fact.beneath_other_use: yes}
    working: 6,000 sq ft at 1,000 each. 30-630.1(e) makes the rear a side yard, and 30-419.3 allows a corner shop.
    uses:
      multifamily: {status: permitted, front: 0, side: 5, street_side: 0, rear: 5, buildable_sqft: (60 - 5) * (100 - 5), units: 6000 / 1000}
      restaurant: permitted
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
    other_uses: prohibited
