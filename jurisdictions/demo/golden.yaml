# Worked out from the ordinance's text and the lots' drawn dimensions. No figure here is copied from a study.
# A buildable area is written as its arithmetic: (width - side yards) * (depth - front and rear yards).
# Where floor area binds, an apartment is the default 900 net sq ft at 85% efficiency (1,058.8 gross), on 10.5 ft stories.
labelled_by: model

parcels:
  - parcel: A-101
    district: R-1
    working: 130 x 202 corner. The lot behind it fronts on Birch Street, so it is not reversed, and 30-630.1(a) gives a 10 ft street side.
    uses:
      single_family: {status: permitted, front: 35, side: 10, street_side: 10, rear: 10, buildable_sqft: (130 - 10 - 10) * (202 - 35 - 10), units: 1}
    other_uses: prohibited

  - parcel: A-102
    district: R-1
    working: 110 x 202 = 22,220 sq ft, over the 20,000 sq ft and 100 ft of 30-402.4.
    uses:
      single_family: {status: permitted, front: 35, side: 10, rear: 10, buildable_sqft: (110 - 10 - 10) * (202 - 35 - 10), units: 1}
      restaurant: prohibited
    other_uses: prohibited

  - parcel: A-103
    district: R-1
    working: 80 x 202 = 16,160 sq ft, under both minimums, which a lot of record escapes. At over 50 ft wide it keeps full side yards.
    uses:
      single_family: {status: conditional, reason: fact.lot_of_record, side: 10, buildable_sqft: (80 - 10 - 10) * (202 - 35 - 10), units: 1}
    other_uses: prohibited

  - parcel: A-201
    district: R-2
    set: {fact.reversed_corner: no}
    working: 110 x 202 corner, with the 10 ft street side yard of 30-630.1(a). Its uses are R-1's.
    uses:
      single_family: {status: permitted, front: 30, side: 9, street_side: 10, rear: 9, buildable_sqft: (110 - 9 - 10) * (202 - 30 - 9), units: 1}
    other_uses: prohibited

  - parcel: B-102
    district: R-3
    working: 80 x 202 = 16,160 sq ft, over 10,000 sq ft and 75 ft.
    uses:
      single_family: {status: permitted, front: 25, side: 7.5, rear: 7.5, buildable_sqft: (80 - 7.5 - 7.5) * (202 - 25 - 7.5), units: 1}
    other_uses: prohibited

  - parcel: B-202
    district: R-4
    working: 65 x 202 = 13,130 sq ft, over 7,500 sq ft and 60 ft.
    uses:
      single_family: {status: permitted, front: 25, side: 6, rear: 6, buildable_sqft: (65 - 6 - 6) * (202 - 25 - 6), units: 1}
    other_uses: prohibited

  - parcel: C-102
    district: R-5
    set: {fact.lot_width: 20, fact.lot_of_record: yes}
    working: >-
      A flag lot, with a 20 x 110 pole and an 80 x 92 flag. At the front yard it is 20 ft wide, so as a lot of record its
      side yards are 3 ft. The envelope is a strip up the pole, the flag, and a sliver round the inside corner.
    uses:
      single_family:
        status: permitted
        front: 25
        side: 3
        rear: 5
        buildable_sqft: (20 - 3 - 3) * (110 + 3 - 25) + (80 - 3 - 3) * (92 - 3 - 5) + (3 * 3 - pi * 3 * 3 / 4)
        units: 1
    other_uses: prohibited

  - parcel: C-103
    district: R-5
    set: {fact.lot_width: 100}
    working: An L, 100 x 100 at the street with a 40 x 102 leg behind. The inside corner is rounded at 5 ft.
    uses:
      single_family:
        status: permitted
        front: 25
        buildable_sqft: (100 - 5 - 5) * (100 - 25 - 5) + (40 - 5 - 5) * 102 + (5 * 5 - pi * 5 * 5 / 4)
        units: 1
    other_uses: prohibited

  - parcel: C-104
    district: R-5
    working: A 60 x 404 through lot, with a front yard on each street under 30-630.1(c).
    uses:
      single_family: {status: permitted, front: 25, side: 5, buildable_sqft: (60 - 5 - 5) * (404 - 25 - 25), units: 1}
    other_uses: prohibited

  - parcel: C-151
    district: R-5
    working: 60 x 110 = 6,600 sq ft, over 6,000 sq ft and 50 ft.
    uses:
      single_family: {status: permitted, front: 25, side: 5, rear: 5, buildable_sqft: (60 - 5 - 5) * (110 - 25 - 5), units: 1}
    other_uses: prohibited

  - parcel: C-152
    district: R-5
    set: {fact.access_easement: no}
    working: It touches no street and has no easement, so 30-610.1 allows nothing.
    uses:
      single_family: {status: prohibited, reason: lot type is landlocked, units: 0}
    other_uses: prohibited

  - parcel: D-102
    district: R-5
    overlays: EASEMENT
    working: 60 x 202, with a 10 ft easement from front to rear.
    uses:
      single_family: {status: permitted, buildable_sqft: (60 - 5 - 5 - 10) * (202 - 25 - 5), units: 1}
    other_uses: prohibited

  - parcel: D-103
    district: R-5
    overlays: FLOODWAY
    working: 60 x 202. The floodway takes all that is more than 82 ft from the street.
    uses:
      single_family: {status: permitted, buildable_sqft: (60 - 5 - 5) * (82 - 25), units: 1}
    other_uses: prohibited

  - parcel: D-104
    district: R-5
    overlays: FLOODWAY
    working: The floodway's edge starts 82 ft back and falls 62 ft in 440. The envelope is a trapezoid, measured at its middle.
    uses:
      single_family: {status: permitted, buildable_sqft: (60 - 5 - 5) * (82 - 30 * 62 / 440 - 25), units: 1}
    other_uses: prohibited

  - parcel: E-102
    district: R-5A
    working: 52 x 122 = 6,344 sq ft, over the 6,000 sq ft that two families need.
    uses:
      single_family: {status: permitted, units: 1}
      two_family: {status: permitted, front: 25, side: 5, rear: 5, buildable_sqft: (52 - 5 - 5) * (122 - 25 - 5), units: 2}
    other_uses: prohibited

  - parcel: E-203
    district: R-6
    set: {site.subdivide: yes}
    working: 120 x 122 = 14,640 sq ft. Ten attached dwellings an acre allow 3; lot area would allow 6, and width 5.
    uses:
      single_family: {status: permitted, front: 15, side: 5, rear: 5, buildable_sqft: (120 - 5 - 5) * (122 - 15 - 5), units: 1}
      two_family: {status: permitted, units: 2}
      attached: {status: permitted, side: 10, buildable_sqft: (120 - 10 - 10) * (122 - 15 - 5), units: floor(10 * 14640 / 43560)}
    other_uses: prohibited

  - parcel: F-102
    district: R-6
    overlays: HISTORIC
    working: >-
      24 x 122 = 2,928 sq ft. A house is conditional on its being a lot of record, whose side yards are then 3 ft, since a
      tenth of 24 is less. 30-620.1(a) does not lift the 6,000 sq ft for two families.
    uses:
      single_family: {status: conditional, reason: fact.lot_of_record, front: 15, side: 3, rear: 5, buildable_sqft: (24 - 3 - 3) * (122 - 15 - 5), units: 1}
      two_family: {status: permitted, units: 0}
      attached: {status: permitted, reason: no subdivision is assumed, units: 0}
    other_uses: prohibited

  - parcel: F-103
    district: R-6
    overlays: HISTORIC
    set: {fact.lot_of_record: yes}
    working: 40 x 122 = 4,880 sq ft, and a lot of record. Its side yards are a tenth of 40 ft.
    uses:
      single_family: {status: permitted, side: 4, buildable_sqft: (40 - 4 - 4) * (122 - 15 - 5), units: 1}
      two_family: {status: permitted, units: 0}
      attached: permitted
    other_uses: prohibited

  - parcel: F-104
    district: R-6
    overlays: HISTORIC
    set: {fact.lot_of_record: no}
    working: The same size, but no lot of record, so it is under the minimums with no relief.
    uses:
      single_family: {status: permitted, reason: "4,880 sq ft, where 5,000 sq ft is the minimum", side: 5, units: 0}
      two_family: {status: permitted, units: 0}
      attached: permitted
    other_uses: prohibited

  - parcel: F-201
    district: R-6
    overlays: HISTORIC
    set: {fact.reversed_corner: no}
    working: 52 x 122 corner. 30-630.1(a)(3) asks for no street side yard.
    uses:
      single_family: {status: permitted, street_side: 0, buildable_sqft: (52 - 5 - 0) * (122 - 15 - 5), units: 1}
      two_family: {status: permitted, units: 2}
      attached: permitted
    other_uses: prohibited

  - parcel: G-102
    district: R-7
    working: 32 x 122 = 3,904 sq ft, over a house's 3,600 and under two families' 4,400.
    uses:
      single_family: {status: permitted, front: 15, side: 3, rear: 5, buildable_sqft: (32 - 3 - 3) * (122 - 15 - 5), units: 1}
      two_family: {status: permitted, units: 0}
      attached: permitted
    other_uses: prohibited

  - parcel: G-103
    district: R-7
    set: {site.subdivide: yes}
    working: 44 x 122 = 5,368 sq ft, which holds two end lots of 21 ft and 2,200 sq ft.
    uses:
      single_family: {status: permitted, units: 1}
      two_family: {status: permitted, units: 2}
      attached: {status: permitted, units: 2}
    other_uses: prohibited

  - parcel: G-202
    district: R-8
    working: >-
      30 x 122 = 3,660 sq ft. The neighbors' front yards are not known, so the strict one is 18 ft. At 1,500 sq ft each
      there is room for 2 apartments, and a multifamily dwelling has at least 3.
    uses:
      single_family: {status: permitted, front: 18, side: 3, rear: 5, buildable_sqft: (30 - 3 - 3) * (122 - 18 - 5), units: 1}
      two_family: {status: permitted, units: 2}
      attached: permitted
      multifamily: {status: special_permit, units: 0}
      office: {status: special_permit, side: 5}
      retail: prohibited

  - parcel: G-203
    district: R-8
    set: {fact.abutting_front_yard: 0, fact.commercial_before_1943: no}
    working: 56 x 122 = 6,832 sq ft, with vacant lots beside it and no old shop on it.
    uses:
      single_family: permitted
      two_family: permitted
      attached: permitted
      multifamily: {status: special_permit, front: 10, buildable_sqft: (56 - 3 - 3) * (122 - 10 - 5), units: floor(6832 / 1500)}
      restaurant: prohibited
    other_uses: prohibited

  - parcel: H-101
    district: R-6
    overlays: [DESIGN, GREEN]
    set: {fact.reversed_corner: no}
    working: 62 x 122 corner. D-3 replaces the front yard with a deeper one and the rear with a shallower. Apartments need 75 ft.
    uses:
      single_family: {status: permitted, front: 30, rear: 3, buildable_sqft: (62 - 5 - 0) * (122 - 30 - 3), units: 1}
      two_family: permitted
      attached: permitted
      multifamily: {status: prohibited, reason: frontage is 62 ft; 75 ft is needed, units: 0}
    other_uses: prohibited

  - parcel: H-201
    district: R-7
    overlays: [DESIGN, GREEN]
    set: {fact.reversed_corner: no}
    working: 80 x 122 corner, so D-3 permits up to six apartments. They are no house, so the 10 ft street side yard applies.
    uses:
      single_family: permitted
      two_family: permitted
      attached: permitted
      multifamily: {status: permitted, street_side: 10, buildable_sqft: (80 - 3 - 10) * (122 - 30 - 3), units: 6}
    other_uses: prohibited

  - parcel: I-102
    district: R-43
    set: {site.subdivide: yes}
    working: 120 x 152 = 18,240 sq ft. Houses take R-6's side and rear yards.
    uses:
      single_family: {status: permitted, front: 25, side: 5, rear: 5, units: 1}
      two_family: {status: permitted, units: 2}
      attached: {status: permitted, side: 10, units: floor(10 * 18240 / 43560)}
      multifamily: {status: permitted, front: 25, side: 15, rear: 15, buildable_sqft: (120 - 15 - 15) * (152 - 25 - 15), units: floor(18240 / 3000)}
      day_care: permitted
    other_uses: prohibited

  - parcel: I-202
    district: R-48
    working: 100 x 152 = 15,200 sq ft. Houses have a 15 ft front yard, and R-7's side and rear yards.
    uses:
      single_family: {status: permitted, front: 15, side: 3, rear: 5, units: 1}
      two_family: permitted
      attached: permitted
      multifamily: {status: permitted, front: 25, side: 15, rear: 15, buildable_sqft: (100 - 15 - 15) * (152 - 25 - 15), units: floor(15200 / 2200)}
    other_uses: prohibited

  - parcel: J-102
    district: R-53
    working: 90 x 152 = 13,680 sq ft. Three stories on the envelope would hold 20 apartments, so lot area binds.
    uses:
      single_family: {status: permitted, side: 3, rear: 5}
      two_family: permitted
      attached: permitted
      multifamily: {status: permitted, front: 15, side: 15, rear: 15, buildable_sqft: (90 - 15 - 15) * (152 - 15 - 15), units: floor(13680 / 1250)}
    other_uses: prohibited

  - parcel: J-103
    district: R-53
    working: 32 x 152 = 4,864 sq ft, under the 5,000 that apartments need. Two families lack only width, which a lot of record escapes.
    uses:
      single_family: {status: permitted, units: 1}
      two_family: {status: conditional, side: 3.2, units: 2}
      attached: permitted
      multifamily: {status: permitted, units: 0}
    other_uses: prohibited

  - parcel: J-201
    district: R-53
    set: {fact.affordable_bonus: yes}
    working: 600 x 152 = 91,200 sq ft allows 72. From 24 up the bonus is 10%, and 7.2 rounds to 7.
    uses:
      multifamily: {status: permitted, units: 72 + 7}
      retail: prohibited
      office: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: prohibited
    other_uses: permitted

  - parcel: K-101
    district: R-63
    overlays: HISTORIC
    working: 100 x 152 corner. 30-630.1(e) makes its rear a side yard, and asks for no street side yard. Shops need a building above them.
    uses:
      single_family: {status: permitted, side: 3, rear: 3}
      multifamily: {status: permitted, front: 0, side: 5, street_side: 0, rear: 5, buildable_sqft: (100 - 5 - 0) * (152 - 0 - 5), units: floor(15200 / 1000)}
      retail: {status: conditional, reason: fact.beneath_other_use}
      office: conditional
      restaurant: conditional
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: not_encoded
    other_uses: permitted

  - parcel: K-102
    district: R-63
    overlays: HISTORIC
    set: {fact.affordable_bonus: yes}
    working: 60 x 152 = 9,120 sq ft allows 9. Up to 23 the bonus is 15%, and 1.35 rounds to 1. It is no corner lot, so it has no shop.
    uses:
      single_family: {status: permitted, side: 3, rear: 5}
      multifamily: {status: permitted, side: 5, rear: 15, buildable_sqft: (60 - 5 - 5) * (152 - 0 - 15), units: 9 + 1}
      retail: {status: prohibited, reason: lot type is interior}
      office: prohibited
      restaurant: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: not_encoded
    other_uses: permitted

  - parcel: K-202
    district: R-63
    overlays: TRANSIT
    working: 80 x 152 = 12,160 sq ft, at D-1's 700 sq ft each.
    uses:
      multifamily: {status: permitted, buildable_sqft: (80 - 5 - 5) * (152 - 15), units: floor(12160 / 700)}
      retail: prohibited
      office: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: not_encoded
    other_uses: permitted

  - parcel: K-203
    district: R-63
    overlays: [TRANSIT, VIEW]
    working: The same size. D-2 comes after D-1, so there are two stories, on the 70% of the lot that is not open space.
    uses:
      multifamily: {status: permitted, units: floor(12160 * 0.7 * 2 / (900 / 0.85))}
      retail: prohibited
      office: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: not_encoded
    other_uses: permitted

  - parcel: L-101
    district: R-73
    set: {fact.reversed_corner: no}
    working: >-
      120 x 152 corner. A floor area ratio of 2 allows 34 apartments, on four stories once open space is left. The
      streets are 60 ft wide, so 42 ft of height clears the planes that rise from their centerlines.
    uses:
      multifamily: {status: permitted, front: 15, street_side: 10, buildable_sqft: (120 - 15 - 10) * (152 - 15 - 15), units: floor(2 * 18240 / (900 / 0.85))}
      retail: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: prohibited
    other_uses: permitted

  - parcel: L-102
    district: R-73
    set: {fact.front_to_centerline: 30}
    working: 120 x 152. With the centerline 30 ft away, the plane clears the 15 ft front yard up to 90 ft.
    uses:
      single_family: {status: permitted, side: 3, rear: 5}
      multifamily: {status: permitted, front: 15, side: 15, rear: 15, buildable_sqft: (120 - 15 - 15) * (152 - 15 - 15), units: floor(2 * 18240 / (900 / 0.85))}
      office: {status: permitted, side: 10, rear: 10, buildable_sqft: (120 - 10 - 10) * (152 - 15 - 10)}
      retail: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: prohibited
    other_uses: permitted

  - parcel: L-202
    district: R-53
    also_in: R-63
    working: 120 x 152, with 70 ft of its width in R-53 and 50 ft in R-63. There is no yard along the district's edge.
    uses:
      single_family: {status: permitted, units: 1}
      multifamily:
        status: permitted
        buildable_sqft: (70 - 15) * (152 - 15 - 15) + (50 - 5) * (152 - 0 - 15)
        units: floor(70 * 152 / 1250) + floor(50 * 152 / 1000)
      retail: prohibited
      office: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: not_encoded
    other_uses: permitted

  - parcel: L-203
    district: R-53
    working: 80 x 152. R-63 covers half a foot of its width, which is a sliver.
    uses:
      multifamily: {status: permitted, buildable_sqft: (80 - 15 - 15) * (152 - 15 - 15), units: floor(12160 / 1250)}
      retail: prohibited
      office: prohibited
      row_house: prohibited
      two_family_attached: prohibited
      mixed_use: prohibited
    other_uses: permitted

  - parcel: M-101
    district: UB
    set: {fact.side_abuts_r_or_ro: yes, fact.rear_near_r_or_ro: yes, fact.abutting_front_yard: 8}
    working: 60 x 152 corner, as if homes lay beside and behind it. Since it has a side yard, it has a street side yard.
    uses:
      retail: {status: permitted, front: 8, side: 10, street_side: 10, rear: 20, buildable_sqft: (60 - 10 - 10) * (152 - 8 - 20)}
      office: permitted
      multifamily: conditional
      mixed_use: permitted
    other_uses: prohibited

  - parcel: M-102
    district: UB
    working: 50 x 152 among shops. The neighbors' front yards are not known, and can ask for 15 ft at most.
    uses:
      retail: {status: permitted, front: 15, side: 0, rear: 0, buildable_sqft: 50 * (152 - 15)}
      office: permitted
      multifamily: {status: conditional, reason: fact.ground_floor_business}
      restaurant: permitted
      hotel: prohibited
      mixed_use: permitted
    other_uses: prohibited

  - parcel: M-201
    district: B-1
    set: {fact.side_abuts_r_or_ro: yes, fact.rear_near_r_or_ro: yes, fact.ground_floor_business: no}
    working: 70 x 152 corner, as if homes lay beside and behind it. Apartments with no shop are not allowed.
    uses:
      retail: {status: permitted, front: 15, side: 10, street_side: 10, rear: 20, buildable_sqft: (70 - 10 - 10) * (152 - 15 - 20)}
      office: permitted
      multifamily: {status: prohibited, units: 0}
      mixed_use: permitted
    other_uses: prohibited

  - parcel: M-202
    district: B-1
    set: {fact.ground_floor_business: yes}
    working: 120 x 152. A new building has at most 10,000 sq ft, and a third of the lower of its two floors is for shops.
    uses:
      retail: {status: permitted, side: 0, rear: 0}
      office: permitted
      multifamily: {status: permitted, units: floor(10000 * (1 - 1 / 6) / (900 / 0.85))}
      pet_service: prohibited
      mixed_use: permitted
    other_uses: prohibited

  - parcel: N-102
    district: B-2
    working: 62 x 152 = 9,424 sq ft, too small and narrow for a hotel or a service station.
    uses:
      retail: {status: permitted, front: 25, side: 0, rear: 0, buildable_sqft: 62 * (152 - 25)}
      office: permitted
      multifamily: conditional
      hotel: prohibited
      fuel_station: prohibited
      auto_repair: conditional
      mixed_use: permitted
    other_uses: prohibited

  - parcel: N-103
    district: B-2
    set: {fact.transitional_site: no, fact.side_abuts_r_or_ro: yes, fact.rear_near_r_or_ro: yes}
    working: 180 x 152 = 27,360 sq ft, over a hotel's 25,000 sq ft and 100 ft.
    uses:
      retail: {status: permitted, side: 10, rear: 20, buildable_sqft: (180 - 10 - 10) * (152 - 25 - 20)}
      office: permitted
      multifamily: conditional
      hotel: permitted
      fuel_station: permitted
      mixed_use: permitted
    other_uses: prohibited

  - parcel: O-102
    district: TOD-1
    working: >-
      100 x 152, across an alley from R-48. Under the rear plane, n stories have a depth of 152 - (10.5 n - 20), so 7, 8 and
      9 stories give 68,950, 70,400 and 69,750 sq ft. A two-story house needs only the 20 ft rear yard.
    uses:
      single_family: {status: permitted, rear: 20}
      multifamily: {status: permitted, front: 0, side: 0, rear: 8 * 10.5 - 20, buildable_sqft: 100 * (152 - 64), units: floor(70400 / (900 / 0.85))}
      nightclub: special_permit
      row_house: prohibited
      two_family_attached: prohibited
    other_uses: permitted

  - parcel: P-101
    district: TOD-1
    set: {fact.side_near_r: yes}
    working: 70 x 152 corner, as if homes lay beside it. Under the side plane 3, 4 and 5 stories are 40, 38 and 27.5 ft wide.
    uses:
      single_family: {status: permitted, side: 20, street_side: 10}
      multifamily: {status: permitted, side: 4 * 10.5 - 20, buildable_sqft: 38 * 152, units: floor(4 * 38 * 152 / (900 / 0.85))}
      row_house: prohibited
      two_family_attached: prohibited
    other_uses: permitted

  - parcel: P-102
    district: TOD-1
    working: 60 x 152, with no R district near, so twelve stories cover the lot.
    uses:
      multifamily: {status: permitted, front: 0, side: 0, rear: 0, buildable_sqft: 60 * 152, units: floor(12 * 60 * 152 / (900 / 0.85))}
      row_house: prohibited
      two_family_attached: prohibited
    other_uses: permitted

  - parcel: P-202
    district: PUD
    working: The bundle does not hold this invented district, so nothing is known.
    uses:
      restaurant: not_encoded
    other_uses: not_encoded
