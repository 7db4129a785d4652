# Where no use fits a lot, the first that is permitted there gives the reason.
uses:
  row_house: {name: Attached house on its own lot, product: townhouse, max_units: 1, party_walls: 2}
  single_family: {name: Single-family dwelling, product: house, max_units: 1}
  two_family: {name: Two-family dwelling, product: townhouse, min_units: 2, max_units: 2}
  multifamily: {name: Multifamily dwelling, product: apartment, min_units: 3}

facts:
  inclusionary_bonus:
    label: The scheme provides 20% inclusionary units, for two more storeys
    default: no

presumptions:
  - fact: party_walls
    when: existing_use == 'row_house'
    value: 1 if lot_type == 'corner' else 2
    basis: The assessor records a house within a row, which shares a wall on each side that has a neighbour
  - fact: party_walls
    when: existing_use == 'semi_detached'
    value: 1
    basis: The assessor records half of a pair or the end of a row, which shares one wall
  - fact: party_walls
    value: 0
    basis: Nothing on record shows that a building on the lot shares a wall
