uses:
  single_family: {name: Single-family dwelling, product: house, max_units: 1}
  two_family: {name: Two-family dwelling, product: townhouse, min_units: 2, max_units: 2}
  multifamily: {name: Multifamily dwelling, product: apartment, min_units: 3}

facts:
  inclusionary_bonus:
    label: The scheme provides 20% inclusionary units, for two more storeys
    default: no
