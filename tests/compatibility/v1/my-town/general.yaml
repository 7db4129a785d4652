# yaml-language-server: $schema=bundle.schema.json#/$defs/general.yaml
# Rules that reach across districts.

# What becomes of a use that a district does not list. Without this it is `not_encoded`.
unlisted_uses: {status: prohibited, cite: 1-1}

standards:
  - {standard: lot_size, for: single_family, effect: relax, when: lot_of_record, min: 0, unit: sq ft, cite: 1-3}

# Rules that you know apply and have not encoded. Every study lists them.
not_encoded:
  - {text: Off-street parking, cite: 1-3}
