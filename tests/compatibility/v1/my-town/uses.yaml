# yaml-language-server: $schema=bundle.schema.json#/$defs/uses.yaml
# A use with a `product` (house, townhouse, apartment, retail or office) is sized and priced. Others have only a status.
uses:
  single_family: {name: Single-family dwelling, product: house, max_units: 1}
  multifamily: {name: Multifamily dwelling, product: apartment, min_units: 3}
  restaurant: {name: Restaurant}

# What the rules depend on and no layer holds. A user states one with `--set fact.NAME=yes`.
facts:
  lot_of_record: {label: The lot was recorded before the ordinance took effect, exempts: yes}
