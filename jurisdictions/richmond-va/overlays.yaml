HISTORIC:
  name: An old and historic district
  effect: flag
  note: Building or demolition needs a certificate of appropriateness from the Commission of Architectural Review.
  cite: 30-930.6
  not_encoded:
    - {text: The commission's standards and guidelines can allow less than the district does, cite: 30-930.7}

DESIGN:
  name: A design overlay district
  effect: flag
  note: Work in public view needs a certificate of approval under the district's design guidelines.
  cite: 30-940.7
  not_encoded:
    - {text: The design overlay's guidelines, cite: 30-940.6}
