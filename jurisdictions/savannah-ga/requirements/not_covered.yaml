# What the City of Savannah regulates and this bundle holds no rule for elsewhere in the county. Each is listed first,
# as something to verify, once the location is known to be outside the city. None states a rule.

- id: N01
  title: The town's own business license
  when: not unincorporated
  action: Ask the town that the address is in whether it needs a business license or tax certificate, before you open.
  agency: The town's clerk

- id: N02
  title: Zoning approval for the location
  when: "true"
  action: Ask whether zoning allows this business at the address, before you sign a lease.
  agency: The zoning office of the town, or of the county outside any town

- id: N03
  title: The town's rules for a business in a home
  when: not unincorporated and home_based
  action: Ask the town whether it must approve a home occupation, and what it limits.
  agency: The town's zoning office

- id: N04
  title: Building permit
  when: renovating
  action: Ask which permits and inspections the work needs, before it starts.
  agency: The building office of the town, or of the county outside any town

- id: N05
  title: Sign permit
  when: has_sign
  action: Ask whether a sign, canopy or awning needs a permit, before you order it.
  agency: The zoning office of the town, or of the county outside any town

- id: N06
  title: Fire inspection and occupancy
  when: has_premises or mobile_food
  action: Ask whether the premises or the vehicle must be inspected before you open.
  agency: The local fire marshal

- id: N07
  title: The town's own alcohol license
  when: not unincorporated and sells_alcohol
  action: Ask the town about its alcohol license. The state's license is separate.
  agency: The town's clerk

- id: N08
  title: Grease interceptor
  when: serves_food and has_premises
  action: Ask whether the kitchen needs one, and of what size.
  agency: The sewer utility that serves the address

- id: N09
  title: Local rules for food trucks
  when: mobile_food
  action: Ask where a truck may trade, and whether it needs a local permit beside the health permit.
  agency: Each town where you will trade, and the county

- id: N10
  title: Local rules and taxes for lodging and short-term rentals
  when: category in ("lodging", "short_term_rental")
  action: Ask whether letting is allowed at the address, whether it needs a certificate, and which room tax is due.
  agency: The town, or the county outside any town
