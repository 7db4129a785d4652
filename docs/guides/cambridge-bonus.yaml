name: With the six-storey bonus
assumptions:
  fact.inclusionary_bonus: yes
