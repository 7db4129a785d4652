"""A dimensional table, from a planner's spreadsheet or a state zoning atlas, as a draft bundle."""
