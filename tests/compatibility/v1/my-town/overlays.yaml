# yaml-language-server: $schema=bundle.schema.json#/$defs/overlays.yaml
# Overlays apply in the order written. An `effect` is tighten, relax, replace, flag or exclude.
HISTORIC: {name: The historic district, effect: flag, note: New buildings need design review., cite: 1-3}
