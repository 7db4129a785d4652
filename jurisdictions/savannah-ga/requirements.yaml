# What it takes to open a business in Savannah. The rules are in requirements/, a file for each level.
name: Savannah and Chatham County, Georgia
city: Savannah

places:
  Savannah: {inside_city_limits: true}
  Unincorporated Chatham County: &county {inside_city_limits: false, unincorporated: true}
  Unincorporated: *county
  Pooler: &town {inside_city_limits: false, unincorporated: false}
  Garden City: *town
  Port Wentworth: *town
  Tybee Island: *town
  Tybee: *town
  Thunderbolt: *town
  Bloomingdale: *town
  Vernonburg: *town
  Chatham County: {}
  Chatham: {}
  Georgia: {}
  GA: {}

notices:
  - >-
    This list is for a business in Chatham County. It is not legal advice and is not complete. Pooler, Garden City,
    Port Wentworth, Tybee Island, Thunderbolt, Bloomingdale and Vernonburg have their own rules, which it does not hold.
  - >-
    Official pages were read as undated stored copies, some of them years old, and no link was tested. Confirm every
    fee, rate and date with the agency.

conflicts:
  - when: inside_city_limits and unincorporated
    message: A location cannot be both inside the city limits and in the unincorporated county.

# In the order to ask them. `yes_for` lists the categories for which the answer is taken as yes. Where `asked_for` is
# given, the answer is taken as no for every category in neither list. The user's own answer always prevails.
questions:
  - {id: category, type: category, text: "What kind of business is it?"}
  - id: inside_city_limits
    text: Is the location inside the Savannah city limits?
    help: A Savannah postal address does not settle it. Ask the city, or look at the property's tax bill.
  - id: unincorporated
    text: Is it in unincorporated Chatham County, outside every city and town?
  - id: entity
    type: choice
    text: What legal form will it take?
    choices: [sole_proprietor, partnership, limited_partnership, llc, corporation]
    aliases: [entity_type, structure, business_structure, legal_form]
  - id: employees
    type: number
    text: How many people will it employ, part-timers included?
    aliases: [employee_count, staff]
  - {id: trade_name, text: "Will it trade under a name other than its owner's or its registered name?", aliases: [dba]}
  - {id: formed_abroad, text: "Was the company formed outside the United States?"}
  - id: home_based
    text: Will it be run from a home?
    asked_for: [bakery, catering, food_truck, online_store, retail, clothing_store, florist, salon, spa, fitness, cleaning,
      pressure_washing, landscaping, pest_control, contractor, trades, child_care, adult_care, tours, events, medical,
      pet_services, real_estate, professional_services, printing, auto_repair, car_wash, laundry, short_term_rental]
  - id: has_premises
    text: Will it occupy commercial premises?
    yes_for: [restaurant, cafe, bar, brewery, grocery, convenience_store, liquor_store, pharmacy, gas_station, bank,
      lodging, funeral, storage]
  - id: open_to_public
    text: Will customers come to it?
    yes_for: [restaurant, cafe, bar, grocery, convenience_store, liquor_store, pharmacy, gas_station, bank, lodging, funeral]
  - id: sells_goods
    text: Will it sell goods, meals or lodging, even if only online or wholesale?
    yes_for: [restaurant, cafe, bakery, bar, brewery, food_truck, catering, grocery, convenience_store, liquor_store,
      tobacco_shop, pharmacy, clothing_store, hardware_store, florist, pet_store, auto_parts, retail, online_store,
      gas_station, car_dealer, lodging]
  - {id: owns_equipment, text: "Will it own equipment or stock?"}
  - id: serves_food
    text: Will it prepare or serve food or drinks?
    yes_for: [restaurant, cafe, food_truck, catering]
    asked_for: [bar, brewery, bakery, grocery, convenience_store, gas_station, lodging, entertainment, events]
  - id: mobile_food
    text: Will it serve food from a truck, trailer or pushcart?
    yes_for: [food_truck]
    asked_for: [catering]
  - {id: temporary_events, text: "Will it serve food at temporary events?", asked_for: [food_truck, catering, events]}
  - id: sells_alcohol
    text: Will it sell alcohol?
    aliases: [alcohol, serves_alcohol]
    yes_for: [bar, liquor_store]
    asked_for: [restaurant, cafe, brewery, catering, grocery, convenience_store, gas_station, pharmacy, lodging,
      entertainment, events]
  - id: alcohol_on_premises
    text: Will staff serve it for drinking on the premises?
    yes_for: [bar]
  - {id: spirits_by_the_drink, text: "Will it sell spirits by the drink?"}
  - id: sells_tobacco
    text: Will it sell tobacco, vapes or other nicotine products?
    yes_for: [tobacco_shop]
    asked_for: [convenience_store, gas_station, grocery, liquor_store, pharmacy, bar]
  - {id: children, type: number, text: "How many children will it care for?"}
  - id: practises_cosmetology
    text: Will you yourself cut hair or do nails or skin care?
    asked_for: [salon, spa]
  - {id: offers_massage, text: "Will it offer massage?", asked_for: [spa, salon, fitness]}
  - {id: has_pool, text: "Will it have a pool or hot tub for customers?", asked_for: [lodging, campground, fitness, spa]}
  - id: applies_pesticide
    text: Will it apply pesticide or weedkiller on other people's property?
    yes_for: [pest_control]
    asked_for: [landscaping]
  - id: handles_tires
    text: Will it sell tyres or produce scrap tyres?
    asked_for: [auto_repair, auto_parts, car_dealer, gas_station]
  - id: vehicle_ac_or_oil
    text: Will it service vehicle air conditioning or store used oil?
    asked_for: [auto_repair, auto_parts, car_dealer, gas_station]
  - {id: older_homes, text: "Will it renovate homes built before 1978?", asked_for: [contractor, trades]}
  - id: licensed_occupation
    text: Is the work an occupation that Georgia licenses?
    yes_for: [salon, trades]
    asked_for: [contractor, spa, medical, pet_services, real_estate, professional_services, funeral, pharmacy, car_dealer]
  - {id: renovating, text: "Will it build or renovate commercial space?"}
  - {id: fire_protection_work, text: "Will it install or alter sprinklers, a fire alarm or another fire-protection system?"}
  - {id: has_sign, text: "Will it put up a sign, canopy or awning?", aliases: [sign, signage]}
  - {id: over_right_of_way, text: "Will a sign, awning or stoop reach over the sidewalk or street?"}
  - {id: historic_district, text: "Is it in a local historic district?"}
  - {id: exterior_changes, text: "Will the outside of the building change?"}
  - id: sidewalk_use
    text: Will it put seating or a menu board on the sidewalk?
    asked_for: [restaurant, cafe, bakery, bar, brewery]
  - {id: monitored_alarm, text: "Will it have a monitored alarm?"}
