# Invented. They apply in this order, after Richmond's.
TRANSIT:
  name: The transit overlay (invented)
  effect: relax
  cite: D-1
  standards:
    - {standard: stories, for: multifamily, max: 4, unit: stories, cite: D-1}
    - {standard: lot_size_per_unit, for: multifamily, min: 700, unit: sq ft, cite: D-1}

VIEW:
  name: The view overlay (invented)
  effect: tighten
  cite: D-2
  standards:
    - {standard: stories, max: 2, unit: stories, cite: D-2}

GREEN:
  name: The green street overlay (invented)
  effect: replace
  cite: D-3
  uses:
    - use: multifamily
      requires:
        - {text: a corner lot with at least 75 ft of frontage, test: lot_type == 'corner' and lot_frontage >= 75}
      cite: D-3
  standards:
    - {standard: setback_front, min: 30, unit: ft, cite: D-3}
    - {standard: setback_rear, min: 3, unit: ft, cite: D-3}
    - {standard: units, for: multifamily, max: 6, unit: units, cite: D-3}

FLOODWAY: {name: The floodway (invented), effect: exclude, cite: D-4}

EASEMENT: {name: A utility easement (invented), effect: exclude, cite: D-5}
