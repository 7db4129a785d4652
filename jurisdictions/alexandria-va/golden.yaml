# Lots on the city's map of August 2025, worked out from the ordinance's text. No figure here is copied from a study.
# Most are very nearly rectangles, and each was measured from the city's parcels apart from Groundline. A buildable area is written
# as its arithmetic: (width - side yards) * (depth - front and rear yards).
#
# A yard that is a ratio of height is that of the default building: the most dwellings, then the most floor area, then the
# fewest storeys. A storey is 10 ft, or 10.5 ft for apartments. A house has 800 to 2,200 sq ft, a townhouse 800 to 1,600, and an
# apartment 900 net sq ft at 85% efficiency, or down to 450 where the use would not otherwise fit. A parking space takes 330 sq ft.
#
# Each lot states the facts that optional layers would give, so that its answer is the same with those layers and without.
# They are cases to test, and are not findings about the lot.
labelled_by: model

parcels:
  - parcel: 010.01-01-28
    district: R-20
    set: &detached
      fact.historic_district: no
      fact.enhanced_transit_area: no
      fact.party_walls: 0
      fact.metro_walkshed: no
      fact.west_of_peyton: no
      fact.height_limit: 50
      fact.standing_floor_area: 1200
      fact.neighbour_front_yard_min: 50
      fact.side_street_front_yard: 50
      fact.block_front_yard_mean: 0
    working: >-
      5445 Fillmore Av, 77.7 x 155.2 ft, on a corner; 12,061 sq ft as drawn and 11,896 on record.
      It is far under the 20,000 sq ft of 3-105, so 12-901 lets its house be replaced and asks a permit for anything else.
    uses:
      single_family: {status: special_permit, front: 40, street_side: 40, rear: 12, storeys: 1, units: 1, accessory_units: 1}
      replacement: {status: permitted, front: 40, street_side: 40, rear: 12, storeys: 1, units: 1, accessory_units: 1}
      two_family: special_permit
      fourplex: special_permit
      multifamily: special_permit
    other_uses: prohibited

  - parcel: 038.04-08-03
    district: R-20
    set: *detached
    working: >-
      704 N Pegram St, 77.5 x 111.5 ft; 8,638 sq ft as drawn and 8,624 on record.
      It is substandard under 3-105, and a replacement may have a tenth more than the 1,200 sq ft that stands.
    uses:
      replacement: {status: permitted, front: 40, side: 12, rear: 12, storeys: 1, units: 1, accessory_units: 1}
      single_family: special_permit
      two_family: special_permit
      fourplex: special_permit
      multifamily: special_permit
    other_uses: prohibited

  - parcel: 041.02-01-09
    district: R-20
    set: *detached
    working: >-
      822 Marshall La, 99.3 x 200.1 ft; 19,876 sq ft as drawn and 20,079 on record.
      It is vacant, and drawn just under the 20,000 sq ft and 100 ft of 3-105, which its record meets. A ratio of 0.25 holds four dwellings.
    uses:
      single_family: {status: permitted, front: 40, side: 12, rear: 12, storeys: 1, units: 1, accessory_units: 1}
      multifamily: {status: permitted, front: 40, side: 12, rear: 12, storeys: 1, units: 4}
      two_family: permitted
      fourplex: permitted
    other_uses: prohibited

  - parcel: 010.02-04-18
    district: R-12
    set: *detached
    working: >-
      2715 N Rosser St, 98.8 x 224.9 ft; 22,213 sq ft as drawn and 22,800 on record.
      It meets 3-205. The ratio of 0.30 would hold six apartments, and 3-202 stops at four.
    uses:
      single_family: {status: permitted, front: 35, side: 10, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      multifamily: {status: permitted, front: 35, side: 10, rear: 10.5, storeys: 1, units: 4}
      two_family: permitted
      fourplex: permitted
    other_uses: prohibited

  - parcel: 024.01-02-08
    district: R-8
    set: *detached
    working: >-
      2902 Mosby St, 75.6 x 105.4 ft; 7,967 sq ft as drawn and 8,006 on record.
      Its record meets the 8,000 sq ft of 3-305. A ratio of 0.35 holds four small dwellings.
    uses:
      single_family: {status: permitted, front: 30, side: 8, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      fourplex: {status: permitted, front: 30, side: 8, rear: 10.5, storeys: 1, units: 4}
      two_family: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 042.03-07-32
    district: R-8
    set: *detached
    working: >-
      3011 Bryan St, 67 ft wide at the front and 61 at the rear, 137 ft deep; 8,229 sq ft on record.
      Its mean width is under 65 ft, but 2-170.2 measures it 30 ft back, where it is about 65.6. So it meets 3-305.
    uses:
      fourplex: {status: permitted, front: 30, side: 8, rear: 10.5, storeys: 1, units: 4}
      single_family: permitted
      two_family: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 033.04-09-09
    district: R-8
    set: *detached
    working: >-
      508 Fontaine St, 49.4 x 128.7 ft; 6,359 sq ft as drawn and 6,350 on record.
      It is under the 8,000 sq ft and 65 ft of 3-305, so only a replacement is by right.
    uses:
      single_family: {status: special_permit, front: 30, side: 8, rear: 10, storeys: 1, buildable_sqft: (49.42 - 8 - 8) * (128.66 - 30 - 10), units: 1, accessory_units: 1}
      replacement: {status: permitted, front: 30, side: 8, rear: 10, storeys: 1, buildable_sqft: (49.42 - 8 - 8) * (128.66 - 30 - 10), units: 1, accessory_units: 1}
      two_family: special_permit
      fourplex: special_permit
      multifamily: special_permit
    other_uses: prohibited

  - parcel: 032.02-05-49
    district: R-8
    set: *detached
    working: >-
      1402 W Braddock Rd, 67.0 x 151.0 ft; 10,116 sq ft as drawn and 9,656 on record.
      It is vacant and meets 3-305.
    uses:
      single_family: {status: permitted, front: 30, side: 8, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      two_family: {status: permitted, front: 30, side: 8, rear: 10, storeys: 1, units: 2, accessory_units: 1}
      fourplex: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 063.01-11-08
    district: R-5
    set: *detached
    working: >-
      305 Park Rd, 49.0 x 100.5 ft; 4,922 sq ft as drawn and 5,000 on record.
      Its record meets the 5,000 sq ft of 3-405, and it is drawn within a foot of the 50 ft.
    uses:
      single_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (49 - 7 - 7) * (100.45 - 20 - 10), units: 1, accessory_units: 1}
      two_family: permitted
      fourplex: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 062.04-02-16
    district: R-5
    set: *detached
    working: >-
      127 Moncure Dr, 60.3 x 91.4 ft; 5,511 sq ft as drawn and 5,400 on record.
      It meets 3-405. A ratio of 0.45 holds four small dwellings.
    uses:
      single_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (60.28 - 7 - 7) * (91.42 - 20 - 10), units: 1, accessory_units: 1}
      fourplex: {status: permitted, front: 20, side: 7, rear: 10.5, storeys: 1, buildable_sqft: (60.28 - 7 - 7) * (91.42 - 20 - 10.5), units: 4}
      two_family: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 043.03-08-21
    district: R-5
    set: *detached
    working: >-
      116 W Alexandria Av, 57.3 x 130.8 ft; 7,498 sq ft as drawn and 6,500 on record.
      It meets 3-405, and a ratio of 0.45 holds three apartments of the usual size.
    uses:
      single_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      multifamily: {status: permitted, front: 20, side: 7, rear: 10.5, storeys: 1, units: 3}
      two_family: permitted
      fourplex: permitted
    other_uses: prohibited

  - parcel: 043.03-05-12
    district: R-5
    set: *detached
    working: >-
      101 W Alexandria Av, 50.6 x 129.9 ft, on a corner; 6,568 sq ft as drawn and 6,500 on record.
      A corner lot needs 65 ft under 3-405. It has two front yards, and its rear is a side yard (2-205).
    uses:
      replacement: {status: permitted, front: 20, street_side: 20, rear: 7, storeys: 1, units: 1, accessory_units: 1}
      single_family: special_permit
      two_family: special_permit
      fourplex: special_permit
      multifamily: special_permit
    other_uses: prohibited

  - parcel: 043.03-04-05
    district: R-5
    set: *detached
    working: >-
      3 W Alexandria Av, 49.9 x 129.5 ft; 6,458 sq ft as drawn and 6,500 on record.
      It is vacant and meets 3-405.
    uses:
      two_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (49.86 - 7 - 7) * (129.54 - 20 - 10), units: 2, accessory_units: 1}
      single_family: permitted
      fourplex: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 053.04-10-21
    district: R-2-5
    set: *detached
    working: >-
      118 E Maple St, 40.1 x 109.0 ft; 4,367 sq ft as drawn and 4,400 on record.
      It is under the 5,000 sq ft and 50 ft of 3-505.
    uses:
      single_family: {status: special_permit, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (40.06 - 7 - 7) * (109.02 - 20 - 10), units: 1, accessory_units: 1}
      replacement: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (40.06 - 7 - 7) * (109.02 - 20 - 10), units: 1, accessory_units: 1}
      two_family: special_permit
      fourplex: {status: permitted, units: 0}
      multifamily: special_permit
    other_uses: prohibited

  - parcel: 053.02-04-39
    district: R-2-5
    set: *detached
    working: >-
      713 Ramsey St, 49.9 x 109.7 ft; 5,472 sq ft as drawn and 5,501 on record.
      It is drawn at just under the 50 ft of 3-505, and is taken to meet it.
    uses:
      single_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (49.9 - 7 - 7) * (109.66 - 20 - 10), units: 1, accessory_units: 1}
      fourplex: {status: permitted, front: 20, side: 7, rear: 10.5, storeys: 1, buildable_sqft: (49.9 - 7 - 7) * (109.66 - 20 - 10.5), units: 4}
      two_family: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 035.01-09-05
    district: R-2-5
    set: *detached
    working: >-
      409 E Custis Av, 65.6 x 115.1 ft; 7,555 sq ft as drawn and 7,475 on record.
      It meets 3-505.
    uses:
      single_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (65.62 - 7 - 7) * (115.14 - 20 - 10), units: 1, accessory_units: 1}
      two_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (65.62 - 7 - 7) * (115.14 - 20 - 10), units: 2, accessory_units: 1}
      fourplex: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 053.04-09-20
    district: R-2-5
    set: *detached
    working: >-
      34 E Maple St, 49.7 x 109.4 ft, on a corner; 5,433 sq ft as drawn and 5,500 on record.
      A corner lot needs 6,500 sq ft and 65 ft under 3-505.
    uses:
      replacement: {status: permitted, front: 20, street_side: 20, rear: 7, storeys: 1, units: 1, accessory_units: 1}
      single_family: special_permit
      two_family: special_permit
      fourplex: special_permit
      multifamily: special_permit
    other_uses: prohibited

  - parcel: 034.02-02-04
    district: R-2-5
    set: *detached
    working: >-
      12 E Oxford Av, 75.1 x 115.0 ft, on a corner; 8,630 sq ft as drawn and 8,625 on record.
      It meets the 6,500 sq ft and 65 ft that 3-505 asks of a corner lot.
    uses:
      single_family: {status: permitted, front: 20, street_side: 20, rear: 7, storeys: 1, units: 1, accessory_units: 1}
      multifamily: {status: permitted, front: 20, street_side: 20, rear: 7, storeys: 1, units: 3}
      two_family: permitted
      fourplex: permitted
    other_uses: prohibited

  - parcel: 035.03-04-08
    district: R-2-5
    set: &one_wall
      fact.historic_district: no
      fact.enhanced_transit_area: no
      fact.party_walls: 1
      fact.metro_walkshed: no
      fact.west_of_peyton: no
      fact.height_limit: 50
      fact.standing_floor_area: 1200
      fact.neighbour_front_yard_min: 50
      fact.side_street_front_yard: 50
      fact.block_front_yard_mean: 0
    working: >-
      517 E Howell Av, 25.1 x 115.6 ft; 2,898 sq ft as drawn and 2,875 on record.
      It holds half of a pair, which needs 2,500 sq ft and 25 ft (3-505) and has no yard at its party wall.
    uses:
      semi_detached: {status: permitted, front: 20, side: 7, lesser_side: 0, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      single_family: special_permit
      two_family: {status: permitted, units: 0}
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
    other_uses: prohibited

  - parcel: 053.02-08-09
    district: R-2-5
    set: *one_wall
    working: >-
      19 E Myrtle St, 25.0 x 99.4 ft; 2,489 sq ft as drawn and 2,500 on record.
      It holds half of a pair, and its record has exactly the 2,500 sq ft of 3-505(A)(2).
    uses:
      semi_detached: {status: permitted, front: 20, side: 7, lesser_side: 0, rear: 10, storeys: 1, buildable_sqft: (25.03 - 7) * (99.45 - 20 - 10), units: 1, accessory_units: 1}
      single_family: special_permit
      two_family: {status: permitted, units: 0}
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
    other_uses: prohibited

  - parcel: 035.03-03-05
    district: R-2-5
    set: &two_walls
      fact.historic_district: no
      fact.enhanced_transit_area: no
      fact.party_walls: 2
      fact.metro_walkshed: no
      fact.west_of_peyton: no
      fact.height_limit: 50
      fact.standing_floor_area: 1200
      fact.neighbour_front_yard_min: 50
      fact.side_street_front_yard: 50
      fact.block_front_yard_mean: 0
    working: >-
      508 E Howell Av, 16.3 x 105.9 ft; 1,732 sq ft as drawn and 1,680 on record.
      It holds a townhouse, which 3-502 does not permit, and nothing else fits between two 7 ft side yards.
    uses:
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      semi_detached: {status: permitted, units: 0}
    other_uses: prohibited

  - parcel: 034.02-15-06
    district: R-2-5
    set: *detached
    working: >-
      207 E Custis Av, 50.0 x 111.4 ft; 5,572 sq ft as drawn and 5,750 on record.
      It is vacant and meets 3-505.
    uses:
      single_family: {status: permitted, front: 20, side: 7, rear: 10, storeys: 1, buildable_sqft: (50 - 7 - 7) * (111.44 - 20 - 10), units: 1, accessory_units: 1}
      two_family: permitted
      fourplex: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 062.01-05-03
    district: RA
    set: *one_wall
    working: >-
      224 W Taylor Run Py, 27.0 x 116.1 ft; 3,140 sq ft as drawn and 3,062 on record.
      Half of a pair meets 3-605. Two units do not, but 12-1000 allows them on a lot of record.
    uses:
      two_family: {status: permitted, front: 20, side: 7, rear: 20, storeys: 2, buildable_sqft: (27.04 - 7 - 7) * (116.12 - 20 - 20), units: 2, accessory_units: 1}
      semi_detached: {status: permitted, front: 20, side: 7, lesser_side: 0, rear: 10, storeys: 1, buildable_sqft: (27.04 - 7) * (116.12 - 20 - 10), units: 1, accessory_units: 1}
      single_family: permitted
      row_house: permitted
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 034.03-10-04
    district: RA
    set: *detached
    working: >-
      13 E Bellefonte Av, 243.2 x 200.0 ft; 48,640 sq ft as drawn and 48,400 on record.
      Garden apartments stand here. 3-606 gives a ratio of 0.75 and 35% of open space, and 8-200 a space for each bedroom.
    uses:
      multifamily: {status: permitted, front: 20, side: 21, rear: 42, storeys: 4, units: 34}
      single_family: permitted
      two_family: permitted
      fourplex: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 043.04-03-25
    district: RB
    set: *two_walls
    working: >-
      1409 Mount Vernon Av, 18.6 x 68.9 ft; 1,280 sq ft as drawn and 1,222 on record.
      It holds a townhouse on under 1,980 sq ft, so 12-1000 gives it a ratio of 1.50 and 35 ft.
    uses:
      row_house: {status: permitted, front: 20, side: 0, rear: 30, storeys: 3, buildable_sqft: 18.57 * (68.92 - 20 - 30), units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 044.04-08-17
    district: RB
    set: *two_walls
    working: >-
      1128 Powhatan St, 15.6 x 96.2 ft; 1,505 sq ft as drawn and 1,520 on record.
      It holds a townhouse on under 18 ft, which 12-1000 allows. It has no side yards.
    uses:
      row_house: {status: permitted, front: 20, side: 0, rear: 30, storeys: 3, buildable_sqft: 15.64 * (96.21 - 20 - 30), units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 043.02-10-14
    district: RB
    set: *two_walls
    working: >-
      420 E Nelson Av, 15.9 x 129.8 ft; 2,067 sq ft as drawn and 2,080 on record.
      It has the area that 3-705 asks of a townhouse but not the width, so 12-1000 applies.
    uses:
      row_house: {status: permitted, front: 20, side: 0, rear: 20, storeys: 2, buildable_sqft: 15.92 * (129.83 - 20 - 20), units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 015.02-02-12
    district: RB
    set: *one_wall
    working: >-
      137 Dale St, 27.6 x 114.2 ft; 3,150 sq ft as drawn and 3,132 on record.
      It meets 3-705 for half of a pair and for the end of a row, so its ratio is 0.75.
    uses:
      semi_detached: {status: permitted, front: 20, side: 8, lesser_side: 0, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      row_house: {status: permitted, front: 20, side: 8, lesser_side: 0, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      single_family: permitted
      two_family: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 044.04-09-07
    district: RB
    set: *one_wall
    working: >-
      1207 Colonial Av, 25.0 x 95.1 ft; 2,380 sq ft as drawn and 2,470 on record.
      It holds half of a pair on just over 25 ft, with an 8 ft yard on the open side.
    uses:
      semi_detached: {status: permitted, front: 20, side: 8, lesser_side: 0, rear: 20, storeys: 2, buildable_sqft: (25.03 - 8) * (95.08 - 20 - 20), units: 1, accessory_units: 1}
      single_family: permitted
      two_family: {status: permitted, units: 0}
      row_house: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 054.04-12-22
    district: RB
    set: &one_wall_in_old_town
      fact.historic_district: yes
      fact.enhanced_transit_area: yes
      fact.party_walls: 1
      fact.metro_walkshed: no
      fact.west_of_peyton: no
      fact.height_limit: 50
      fact.standing_floor_area: 1200
      fact.neighbour_front_yard_min: 50
      fact.side_street_front_yard: 50
      fact.block_front_yard_mean: 0
    working: >-
      602 N Alfred St, 16.0 x 87.0 ft; 1,397 sq ft as drawn and 1,380 on record.
      It holds the end of a row. In a historic district it has no front yard (3-706), and under 25 ft it has no side yard.
    uses:
      row_house: {status: permitted, front: 0, side: 0, rear: 20, storeys: 2, units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 054.04-11-06
    district: RB
    set: &detached_in_old_town
      fact.historic_district: yes
      fact.enhanced_transit_area: yes
      fact.party_walls: 0
      fact.metro_walkshed: no
      fact.west_of_peyton: no
      fact.height_limit: 50
      fact.standing_floor_area: 1200
      fact.neighbour_front_yard_min: 50
      fact.side_street_front_yard: 50
      fact.block_front_yard_mean: 0
    working: >-
      622 N Patrick St, 18.1 x 89.2 ft; 1,615 sq ft as drawn and 1,575 on record.
      It holds a detached house on a narrow lot of record (12-1000).
    uses:
      single_family: {status: permitted, front: 0, side: 0, rear: 30, storeys: 3, buildable_sqft: 18.1 * (89.23 - 30), units: 1, accessory_units: 1}
      two_family: {status: permitted, front: 0, side: 0, rear: 30, storeys: 3, buildable_sqft: 18.1 * (89.23 - 30), units: 2, accessory_units: 1}
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 054.04-01-07
    district: RB
    set: *detached_in_old_town
    working: >-
      814 N Columbus St, 35.1 x 90.0 ft; 3,158 sq ft as drawn and 3,150 on record.
      At just over 35 ft, 3-706(A)(4) gives it two side yards of 5 ft.
    uses:
      single_family: {status: permitted, front: 0, side: 5, rear: 20, storeys: 2, buildable_sqft: (35.09 - 5 - 5) * (90.01 - 20), units: 1, accessory_units: 1}
      two_family: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 015.04-05-31
    district: RB
    set: *detached
    working: >-
      114 E Glebe Rd, 50.0 x 127.5 ft; 6,381 sq ft as drawn and 6,372 on record.
      It meets 3-705 for one dwelling and for two.
    uses:
      single_family: {status: permitted, front: 20, side: 8, rear: 10, storeys: 1, units: 1, accessory_units: 1}
      two_family: {status: permitted, front: 20, side: 8, rear: 10, storeys: 1, units: 2, accessory_units: 1}
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 064.01-10-09
    district: RB
    set: *detached_in_old_town
    working: >-
      1501 Princess St, 50.1 x 85.9 ft, on a corner; 4,303 sq ft as drawn and 4,250 on record.
      In a historic district both of its front yards are nil, and its other yards are side yards of 5 ft.
    uses:
      single_family: {status: permitted, front: 0, street_side: 0, rear: 5, storeys: 1, units: 1, accessory_units: 1}
      two_family: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 080.01-01-32
    district: RB
    set: *one_wall_in_old_town
    working: >-
      631 S Fayette St, 40.4 x 113.5 ft, on a corner; 4,588 sq ft as drawn and 4,653 on record.
      It holds the end of a row, on the 38 ft that 3-705 asks at a corner.
    uses:
      row_house: {status: permitted, front: 0, street_side: 0, rear: 5, storeys: 1, units: 1, accessory_units: 1}
      single_family: permitted
      two_family: permitted
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 064.01-10-07
    district: RB
    set: *detached_in_old_town
    working: >-
      422 A N Peyton St, 15.9 x 86.4 ft; 1,374 sq ft as drawn and 1,360 on record.
      It is vacant and too small for 3-705, so a house waits on its being a lot of record.
    uses:
      single_family: {status: conditional, front: 0, side: 0, rear: 30, storeys: 3, buildable_sqft: 15.89 * (86.43 - 30), units: 1, accessory_units: 1}
      two_family: conditional
      attached: permitted
      fourplex: conditional
      multifamily: conditional
      day_care: special_permit
    other_uses: prohibited

  - parcel: 043.04-11-14
    district: RB
    set: *detached
    working: >-
      412 E Glendale Av, 87.2 x 100.1 ft; 8,736 sq ft as drawn and 8,700 on record.
      Its apartments are presumed to come under 3-707(A). 3-705 asks 1,980 sq ft for each.
    uses:
      multifamily: {status: permitted, front: 20, side: 16, rear: 21, storeys: 2, units: 4}
      single_family: permitted
      two_family: permitted
      attached: permitted
      fourplex: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 080.04-03-23
    district: RCX
    set: *detached_in_old_town
    working: >-
      800 D S Washington St, 126.0 x 124.4 ft; 15,673 sq ft as drawn and 15,622 on record.
      3-806 gives a ratio of 1.25, 35% of open space and 50 ft, and 8-200 a space for each bedroom.
    uses:
      multifamily: {status: permitted, front: 0, side: 16, rear: 42, storeys: 4, buildable_sqft: (126.01 - 16 - 16) * (124.38 - 42), units: 11}
      fourplex: permitted
      attached: permitted
      day_care: special_permit
      grocery: special_permit
      personal_service: special_permit
      restaurant: special_permit
    other_uses: prohibited

  - parcel: 064.04-02-11
    district: RC
    set: *detached_in_old_town
    working: >-
      721 Queen St, 18.5 x 86.3 ft, on a corner; 1,594 sq ft as drawn and 1,566 on record.
      It lacks the 50 ft that 3-905 asks of apartments, and 12-1000 does not reach the RC zone.
    uses:
      multifamily: {status: permitted, units: 0}
      fourplex: {status: permitted, units: 0}
      attached: permitted
      day_care: special_permit
      grocery: special_permit
      personal_service: special_permit
      restaurant: special_permit
    other_uses: prohibited

  - parcel: 015.04-05-52
    district: RD
    set: *one_wall
    working: >-
      112 A E Glebe Rd, 25.1 x 127.8 ft; 3,212 sq ft as drawn and 3,195 on record.
      It is far under the acre of 3-1004.
    uses:
      multifamily: {status: permitted, units: 0}
      fourplex: {status: permitted, units: 0}
      restaurant: special_permit
    other_uses: prohibited

  - parcel: 074.02-16-04
    district: RM
    set: &two_walls_in_old_town
      fact.historic_district: yes
      fact.enhanced_transit_area: yes
      fact.party_walls: 2
      fact.metro_walkshed: no
      fact.west_of_peyton: no
      fact.height_limit: 50
      fact.standing_floor_area: 1200
      fact.neighbour_front_yard_min: 50
      fact.side_street_front_yard: 50
      fact.block_front_yard_mean: 0
    working: >-
      206 S Pitt St, 12.9 x 74.7 ft; 966 sq ft as drawn and 1,025 on record.
      It holds a townhouse on under 1,452 sq ft (3-1105), which 12-1000 allows. Its rear yard is at least 16 ft.
    uses:
      row_house: {status: permitted, front: 0, side: 0, rear: 16, storeys: 3, buildable_sqft: 12.93 * (74.7 - 16), units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 064.02-08-22
    district: RM
    set: *two_walls_in_old_town
    working: >-
      435 N Columbus St, 20.5 x 100.6 ft; 2,059 sq ft as drawn and 2,300 on record.
      It meets 3-1105 for a townhouse. A two-unit dwelling must be detached (2-140), which on this lot it cannot be.
    uses:
      two_family: {status: permitted, units: 0}
      row_house: {status: permitted, front: 0, side: 0, rear: 16, storeys: 2, units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 074.04-01-29
    district: RM
    set: *one_wall_in_old_town
    working: >-
      819 Wolfe St, 18.1 x 59.6 ft; 1,078 sq ft as drawn and 1,084 on record.
      It holds the end of a row on under 25 ft, so it has no side yard (3-1106).
    uses:
      row_house: {status: permitted, front: 0, side: 0, rear: 16, storeys: 3, units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 074.04-01-25
    district: RM
    set: *one_wall_in_old_town
    working: >-
      807 Wolfe St, 33.4 x 72.8 ft; 2,428 sq ft as drawn and 2,394 on record.
      Between 25 and 35 ft, 3-1106 asks one side yard of 5 ft.
    uses:
      semi_detached: {status: permitted, front: 0, side: 5, lesser_side: 0, rear: 16, storeys: 2, units: 1, accessory_units: 1}
      single_family: permitted
      two_family: permitted
      row_house: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 081.03-01-21
    district: RM
    set: *detached_in_old_town
    working: >-
      731 S Lee St, 28.1 x 78.3 ft; 2,200 sq ft as drawn and 2,125 on record.
      Between 25 and 35 ft, 3-1106 asks one side yard of 5 ft, even of a detached house.
    uses:
      single_family: {status: permitted, front: 0, side: 5, lesser_side: 0, rear: 16, storeys: 2, buildable_sqft: (28.09 - 5) * (78.31 - 16), units: 1, accessory_units: 1}
      two_family: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 074.04-05-35
    district: RM
    set: *detached_in_old_town
    working: >-
      407 Duke St, 57.2 x 107.4 ft; 6,142 sq ft as drawn and 6,023 on record.
      At over 35 ft it has two side yards of 5 ft.
    uses:
      single_family: {status: permitted, front: 0, side: 5, rear: 16, storeys: 1, buildable_sqft: (57.19 - 5 - 5) * (107.4 - 16), units: 1, accessory_units: 1}
      two_family: {status: permitted, front: 0, side: 5, rear: 16, storeys: 1, buildable_sqft: (57.19 - 5 - 5) * (107.4 - 16), units: 2, accessory_units: 1}
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 074.02-11-22
    district: RM
    set: *one_wall_in_old_town
    working: >-
      819 Prince St, 19.8 x 88.3 ft, on a corner; 1,747 sq ft as drawn and 1,869 on record.
      It holds the end of a row, which keeps its rear yard on a corner (3-1106(A)(4)).
    uses:
      row_house: {status: permitted, front: 0, street_side: 0, rear: 16, storeys: 2, units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 074.04-09-11
    district: RM
    set: *detached_in_old_town
    working: >-
      417 S Pitt St, 29.3 x 83.9 ft; 2,460 sq ft as drawn and 2,360 on record.
      It is vacant. It meets 3-1105 for one dwelling, and two wait on its being a lot of record.
    uses:
      single_family: {status: permitted, front: 0, side: 5, lesser_side: 0, rear: 16, storeys: 2, units: 1, accessory_units: 1}
      two_family: {status: conditional, front: 0, side: 5, lesser_side: 0, rear: 16, storeys: 3, units: 2, accessory_units: 1}
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 074.04-11-38
    district: CL
    set: *two_walls_in_old_town
    working: >-
      430 S Columbus St, 19.7 x 124.6 ft; 2,456 sq ft as drawn and 2,468 on record.
      It meets 4-105 for a townhouse. Auxiliary dwellings have no yards, and a ratio of 0.75.
    uses:
      row_house: {status: permitted, front: 20, side: 0, rear: 20, storeys: 2, buildable_sqft: 19.71 * (124.57 - 20 - 20), units: 1, accessory_units: 1}
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 2, buildable_sqft: 19.71 * 124.57, units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
    other_uses: prohibited

  - parcel: 034.02-12-25
    district: CL
    set: *one_wall
    working: >-
      204 E Custis Av, 25.4 x 115.1 ft; 2,918 sq ft as drawn and 2,875 on record.
      It meets 4-105 for half of a pair.
    uses:
      semi_detached: {status: permitted, front: 20, side: 8, lesser_side: 0, rear: 20, storeys: 2, buildable_sqft: (25.36 - 8) * (115.07 - 20 - 20), units: 1, accessory_units: 1}
      single_family: permitted
      two_family: {status: permitted, units: 0}
      row_house: permitted
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      auxiliary: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
    other_uses: prohibited

  - parcel: 043.01-05-02
    district: CL
    set: *detached
    working: >-
      3 E Mason Av, 49.9 x 135.2 ft; 6,745 sq ft as drawn and 6,750 on record.
      It is vacant. Apartments have side yards of 16 ft, and over 5,500 sq ft a business has a ratio of 0.5 (4-106).
    uses:
      multifamily: {status: permitted, front: 20, side: 16, rear: 31.5, storeys: 3, units: 4}
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 3, units: 2}
      single_family: permitted
      two_family: permitted
      fourplex: permitted
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
    other_uses: prohibited

  - parcel: 054.03-04-20
    district: CSL
    set: *two_walls_in_old_town
    working: >-
      1010 Wythe St, 14.1 x 144.0 ft; 2,036 sq ft as drawn and 2,024 on record.
      It holds a townhouse on under the 18 ft of 4-305, which 12-1000 allows.
    uses:
      row_house: {status: permitted, front: 20, side: 0, rear: 20, storeys: 2, buildable_sqft: 14.13 * (144.05 - 20 - 20), units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      auxiliary: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      auto_repair: special_permit
      catering: special_permit
      fuel_station: special_permit
    other_uses: prohibited

  - parcel: 061.04-01-10
    district: CG
    set: *detached
    working: >-
      8 Sweeley St, 50.8 x 109.6 ft; 5,568 sq ft as drawn and 5,270 on record.
      It is vacant, and meets the 5,000 sq ft and 50 ft of 4-405.
    uses:
      single_family: {status: permitted, front: 20, side: 8, rear: 10, storeys: 1, buildable_sqft: (50.8 - 8 - 8) * (109.6 - 20 - 10), units: 1, accessory_units: 1}
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 2, buildable_sqft: 50.8 * 109.6, units: 1}
      two_family: permitted
      fourplex: permitted
      multifamily: permitted
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      auto_repair: special_permit
      fuel_station: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 022.03-01-02
    district: CG
    set: *detached
    working: >-
      3646 King St, 128.3 x 192.0 ft; 24,629 sq ft as drawn and 27,000 on record.
      4-406 gives apartments a ratio of 0.75 and 35% of open space.
    uses:
      multifamily: {status: permitted, front: 20, side: 21, rear: 42, storeys: 4, units: 17}
      single_family: permitted
      two_family: permitted
      fourplex: permitted
      attached: permitted
      auxiliary: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      auto_repair: special_permit
      fuel_station: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 064.04-02-29
    district: CD
    set: *two_walls_in_old_town
    working: >-
      319 N Columbus St, 23.6 x 65.3 ft; 1,542 sq ft as drawn and 1,554 on record.
      It meets 4-505 for a townhouse. A business has a ratio of 1.5.
    uses:
      row_house: {status: permitted, front: 0, side: 0, rear: 16, storeys: 2, buildable_sqft: 23.6 * (65.32 - 16), units: 1, accessory_units: 1}
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 2, buildable_sqft: 23.6 * 65.32, units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      catering: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 064.04-06-27
    district: CD
    set: *detached_in_old_town
    working: >-
      809 Cameron St, 42.7 x 109.7 ft; 4,687 sq ft as drawn and 4,776 on record.
      It lacks the 50 ft that apartments need (4-505), but may have four auxiliary dwellings (4-508).
    uses:
      multifamily: {status: permitted, units: 0}
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 3, buildable_sqft: 42.74 * 109.65, units: 4}
      single_family: permitted
      two_family: permitted
      fourplex: {status: permitted, units: 0}
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      catering: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 054.04-08-08
    district: CD-X
    set: *detached_in_old_town
    working: >-
      718 N Washington St, 59.1 x 113.9 ft; 6,725 sq ft as drawn and 6,649 on record.
      4-606 gives apartments a ratio of 1.25, and side yards of at least 16 ft.
    uses:
      multifamily: {status: permitted, front: 20, side: 16, rear: 31.5, storeys: 3, buildable_sqft: (59.05 - 16 - 16) * (113.88 - 20 - 31.5), units: 4}
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 2, buildable_sqft: 59.05 * 113.88, units: 4}
      single_family: permitted
      two_family: permitted
      fourplex: permitted
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      catering: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 054.04-14-10
    district: OC
    set: *detached_in_old_town
    working: >-
      618 N Washington St, 16.8 x 111.8 ft; 1,878 sq ft as drawn and 1,870 on record.
      4-806 gives a business a ratio of 1.00.
    uses:
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 2, buildable_sqft: 16.79 * 111.83, units: 1}
      single_family: permitted
      two_family: permitted
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      auto_repair: special_permit
      catering: special_permit
      fuel_station: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 073.02-08-24
    district: OCM(50)
    set: *detached_in_old_town
    working: >-
      1430 Duke St, 20.1 x 76.7 ft; 1,539 sq ft as drawn and 1,496 on record.
      4-905 gives a business a ratio of 1.50 and no yards.
    uses:
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 2, buildable_sqft: 20.08 * 76.67, units: 1}
      single_family: permitted
      two_family: permitted
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      auto_repair: special_permit
      catering: special_permit
      fuel_station: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 025.03-02-03
    district: I
    set: *detached
    working: >-
      304 Calvert Av, 87.8 x 99.6 ft; 8,752 sq ft as drawn and 8,786 on record.
      4-1202 permits no dwellings.
    uses:
      retail: permitted
      office: permitted
      auto_repair: permitted
      catering: permitted
      fuel_station: permitted
      grocery: permitted
      personal_service: permitted
      recreation: permitted
      medical_office: permitted
      restaurant: special_permit
      day_care: special_permit
    other_uses: prohibited

  - parcel: 080.03-01-05
    district: UT
    set: *detached
    working: >-
      840 S Payne St, 66.5 x 246.6 ft; 16,410 sq ft as drawn and 16,243 on record.
      4-1302 permits only utilities and transport.
    uses: {}
    other_uses: prohibited

  - parcel: 035.03-09-14
    district: POS
    set: *detached
    working: >-
      1812 Richmond Hy, 25.2 x 73.4 ft; 1,853 sq ft as drawn and 1,728 on record.
      6-102 permits only parks.
    uses: {}
    other_uses: prohibited

  - parcel: 007.03-08-09
    district: NR
    set: *detached
    working: >-
      3706 Mt Vernon Av, 48.7 x 149.6 ft; 7,278 sq ft as drawn and 7,500 on record.
      4-1408 sets a build-to line at 10 ft, and a ratio of 0.5.
    uses:
      auxiliary: {status: permitted, front: 10, side: 0, rear: 0, storeys: 3, units: 2}
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      attached: special_permit
    other_uses: prohibited

  - parcel: 054.03-04-32
    district: CRMU/L
    set: *two_walls_in_old_town
    working: >-
      1031 Pendleton St, 18.8 x 46.5 ft; 875 sq ft as drawn and 881 on record.
      5-111 sets no least area for a townhouse. A 20 ft front yard and a rear yard of its height leave too little of it.
    uses:
      row_house: {status: permitted, units: 0}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: {status: permitted, units: 0}
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: permitted
      auxiliary: {status: permitted, units: 0}
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 064.03-03-42
    district: CRMU/M
    set: *detached_in_old_town
    working: >-
      224 N Fayette St, 62.6 x 123.9 ft; 7,752 sq ft as drawn and 7,775 on record.
      5-205 gives dwellings a ratio of 1.0.
    uses:
      multifamily: {status: permitted, front: 20, side: 14, rear: 42, storeys: 4, buildable_sqft: (62.59 - 14 - 14) * (123.86 - 20 - 42), units: 5}
      single_family: permitted
      two_family: permitted
      fourplex: permitted
      attached: permitted
      auxiliary: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 064.01-02-14
    district: CRMU/H
    set: *detached_in_old_town
    working: >-
      518 N Fayette St, 45.0 x 120.0 ft; 5,408 sq ft as drawn and 5,969 on record.
      5-305 gives a business a ratio of 1.25.
    uses:
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 3, buildable_sqft: 45.05 * 120.05, units: 4}
      single_family: permitted
      two_family: permitted
      fourplex: permitted
      multifamily: permitted
      attached: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 065.01-06-11
    district: CRMU/X
    set: *two_walls_in_old_town
    working: >-
      404 Pendleton St, 19.1 x 54.4 ft; 1,038 sq ft as drawn and 1,035 on record.
      It holds a townhouse on under the 1,452 sq ft of 5-404, which 12-1000 allows. It needs no front yard.
    uses:
      row_house: {status: permitted, front: 0, side: 0, rear: 16, storeys: 3, buildable_sqft: 19.07 * (54.44 - 16), units: 1, accessory_units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: {status: permitted, units: 0}
      attached: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      fourplex: special_permit
      multifamily: special_permit
      auxiliary: special_permit
      retail: special_permit
      office: special_permit
      restaurant: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 075.03-03-20
    district: W-1
    set:
      fact.historic_district: yes
      fact.enhanced_transit_area: yes
      fact.party_walls: 0
      fact.metro_walkshed: no
      fact.west_of_peyton: no
      fact.height_limit: 50
      fact.standing_floor_area: 1200
      fact.neighbour_front_yard_min: 50
      fact.side_street_front_yard: 50
      fact.block_front_yard_mean: 0
      fact.front_street_width: 40.8
    working: >-
      206 Strand St, 112.4 x 146.9 ft; 16,507 sq ft as drawn and 16,547 on record.
      5-509 keeps the ground floor for shops, and 5-504 gives a ratio of 1.0.
      By 6-403(A), a wall of 42 ft stands 21 ft from the centerline, which is 20.4 ft from the lot.
    uses:
      multifamily: {status: permitted, front: 0.6, side: 21, rear: 21, storeys: 4, buildable_sqft: (112.37 - 21 - 21) * (146.9 - 0.6 - 21), units: 10}
      single_family: conditional
      two_family: conditional
      attached: conditional
      fourplex: permitted
      auxiliary: permitted
      retail: permitted
      office: permitted
      grocery: permitted
      day_care: permitted
      personal_service: permitted
      restaurant: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 064.03-11-24
    district: KR
    set: *detached_in_old_town
    working: >-
      1415 King St, 20.1 x 100.1 ft; 2,010 sq ft as drawn and 2,000 on record.
      6-705 asks no yards and gives a ratio of 1.5, and 6-704 asks a parking space for each dwelling.
    uses:
      auxiliary: {status: permitted, front: 0, side: 0, rear: 0, storeys: 4, buildable_sqft: 20.08 * 100.1, units: 2}
      fourplex: special_permit
      multifamily: permitted
      retail: permitted
      office: permitted
      day_care: permitted
      grocery: permitted
      medical_office: permitted
      personal_service: permitted
      recreation: permitted
      restaurant: special_permit
      catering: special_permit
      hotel: special_permit
    other_uses: prohibited

  - parcel: 054.02-09-37
    district: "CDD#16"
    set: *two_walls_in_old_town
    working: >-
      934 N Columbus St, 16.0 x 71.7 ft; 1,151 sq ft as drawn and 1,158 on record.
      Without a CDD permit the RB zone's rules apply (5-602), and it is too small for them. 12-1000 does not name this district, so a house needs that permit.
    uses:
      row_house: {status: special_permit, units: 1}
      single_family: {status: special_permit, units: 1}
      two_family: {status: permitted, units: 0}
      semi_detached: {status: special_permit, units: 1}
      attached: permitted
      fourplex: special_permit
      multifamily: special_permit
      day_care: special_permit
    other_uses: prohibited

  - parcel: 068.01-03-06
    district: "CDD#9"
    set: *detached
    working: >-
      361 Cameron Station Bv, 52.1 x 70.3 ft; 3,660 sq ft as drawn and 3,654 on record.
      Without a CDD permit the R-8 zone's rules apply (5-602), and it is too small for them, so a house needs that permit.
    uses:
      single_family: {status: special_permit, units: 1}
      two_family: {status: permitted, units: 0}
      fourplex: {status: permitted, units: 0}
      multifamily: {status: permitted, units: 0}
      attached: special_permit
      retail: special_permit
    other_uses: prohibited

  # Lots of other shapes, for which no area is worked out.

  - parcel: 042.02-04-44
    district: R-8
    set: *detached
    working: 1516 Stonewall Rd, a through lot of about 91 x 131 ft. It meets 3-305, and has a front yard on each street (2-205).
    uses:
      single_family: {status: permitted, front: 30, side: 8, storeys: 1, units: 1}
      fourplex: {status: permitted, units: 4}
      two_family: permitted
      multifamily: permitted
    other_uses: prohibited

  - parcel: 034.01-02-10
    district: R-12
    set: *detached
    working: 2208 Russell Rd, a flag lot of 35,778 sq ft whose strip has 14 ft of frontage. 3-205 asks for 60, so it is substandard.
    uses:
      replacement: {status: permitted, units: 1}
      single_family: {status: special_permit, units: 1}
      two_family: special_permit
      fourplex: special_permit
      multifamily: special_permit
    other_uses: prohibited

  - parcel: 007.03-05-101
    district: RB
    set: *two_walls
    working: >-
      3816 Charles Av, a townhouse of 20 x 78 ft within common land. It has no street, and is presumed to have the permit of 7-1007.
      12-1000 lifts the area and frontage, and yards of 20 ft at both ends leave room for two storeys.
    uses:
      row_house: {status: permitted, side: 0, units: 1}
      single_family: {status: permitted, units: 0}
      two_family: {status: permitted, units: 0}
      semi_detached: permitted
      attached: permitted
      day_care: special_permit
    other_uses: prohibited

  - parcel: 012.03-0A-00
    district: RC
    set: *detached
    working: >-
      3302 Wyndham Cr, the master lot of a condominium of about 8.5 acres. 3-906 allows fourteen storeys, on what is left
      after 35% of open space and two surface spaces for each apartment.
    uses:
      multifamily: {status: permitted, storeys: 14}
      fourplex: permitted
      attached: permitted
    other_uses: prohibited

  # Drawn lots, in zones that have no plain rectangle on the map.

  - lot: {width: 20, depth: 150}
    district: RS
    set: *two_walls
    working: It meets the 2,904 sq ft and 18 ft of 3-1205, and one storey holds the whole townhouse.
    uses:
      row_house: {status: permitted, front: 20, side: 0, rear: 16, buildable_sqft: 20 * (150 - 20 - 16), units: 1}
      attached: permitted
    other_uses: prohibited

  - lot: {width: 24, depth: 200}
    district: RT
    set: *two_walls
    working: 4,800 sq ft is within the 9.5 dwellings an acre of 3-1305. It may cover 30% of that, so the townhouse has two storeys.
    uses:
      row_house: {status: permitted, front: 4, side: 0, rear: 20, storeys: 2, units: 1}
      attached: permitted
    other_uses: prohibited

  - lot: {width: 100, depth: 100}
    district: RMF
    set: *detached
    working: The ratio of 0.75 in 3-1406 holds seven apartments.
    uses:
      multifamily: {status: permitted, front: 0, side: 8, rear: 8, buildable_sqft: (100 - 8 - 8) * (100 - 8), units: floor(7500 / (900 / 0.85))}
      fourplex: permitted
      restaurant: conditional
    other_uses: prohibited

  - lot: {width: 100, depth: 200}
    district: CC
    set: *detached
    working: Open space leaves 13,000 sq ft, and each apartment's two parking spaces take 660 of it. 4-206 allows three storeys.
    uses:
      multifamily: {status: permitted, front: 20, side: 16, rear: 31.5, units: floor(3 * 13000 / (900 / 0.85 + 3 * 660))}
      office: {status: permitted, front: 0, max_floor_area: 0.5 * 20000}
      row_house: prohibited
      semi_detached: prohibited
      replacement: prohibited
    other_uses: permitted

  - lot: {width: 100, depth: 200}
    district: OCM(100)
    set: *detached
    working: Homes need a permit within 1,000 ft of Eisenhower Avenue (4-1003), which is not known. Auxiliary dwellings do not.
    uses:
      auxiliary: {status: permitted, units: 4}
      office: {status: permitted, max_floor_area: 1.5 * 20000}
      retail: permitted
      row_house: prohibited
      semi_detached: prohibited
      replacement: prohibited
    other_uses: conditional

  - lot: {width: 100, depth: 200}
    district: OCH
    set: {fact.party_walls: 0, fact.near_eisenhower: yes, fact.beside_offices: no}
    working: Near Eisenhower Avenue, homes are not by right, and nor is a shop without offices (4-1103). Offices have a ratio of 2.0.
    uses:
      office: {status: permitted, front: 0, max_floor_area: 2 * 20000}
      row_house: prohibited
      semi_detached: prohibited
      auxiliary: prohibited
      replacement: prohibited
    other_uses: special_permit

  - lot: {width: 100, depth: 200}
    district: "CDD#1"
    set: {fact.party_walls: 0, fact.near_metro: yes, fact.free_of_cdd_plan: yes}
    working: It has the OC zone's uses, and near the station 5-602 gives a ratio of 1.25 in place of that zone's 1.00.
    uses:
      office: {status: permitted, max_floor_area: 1.25 * 20000}
      row_house: prohibited
      semi_detached: prohibited
      replacement: prohibited
    other_uses: permitted

  - lot: {width: 100, depth: 200}
    district: "CDD#10"
    set: {fact.party_walls: 0, fact.base_zone: I}
    working: In the part of Potomac Yard that follows the I zone there are no homes by right, and the ratio is 0.85.
    uses:
      office: {status: permitted, front: 0, max_floor_area: 0.85 * 20000}
      retail: permitted
    other_uses: prohibited
