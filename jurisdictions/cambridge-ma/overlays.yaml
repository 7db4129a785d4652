# The zoning overlay districts keep the names that the map gives them. Their effects are not encoded.

HISTORIC:
  name: A historic district
  effect: unstated
  cite: map

FLOOD-100:
  name: The 100-year floodplain
  effect: unstated
  cite: map

FLOODWAY:
  name: The floodway
  effect: exclude
  note: It is taken to be unbuildable.
  cite: unchecked
