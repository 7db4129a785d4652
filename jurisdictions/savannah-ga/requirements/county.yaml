# Chatham County.

- id: K10
  title: Trade name registration
  when: trade_name
  stage: forming
  action: >-
    Register the name before you start, and publish a notice once a week for two weeks. Clerks elsewhere in Georgia
    differ on the timing.
  agency: Clerk of Superior Court
  citation: O.C.G.A. 10-1-490
  basis: secondary

- id: K02
  title: County home occupation affidavit
  when: unincorporated and not inside_city_limits and home_based
  stage: location
  action: >-
    Sign the affidavit. The business may take up to 25% of the living area, employ only family who live there, and
    show no signs or displays.
  agency: Chatham County Building Safety and Regulatory Services
  citation: County Zoning Ordinance Sec. 2-28
  basis: official
  url: https://buildingsafety.chathamcountyga.gov/ZoningAdministration/HomeOccupations

- id: K04
  title: Food service permit
  when: serves_food or mobile_food
  stage: permits
  action: >-
    Apply to the health department, with a notarised affidavit of residency. Ask about plan review before you build a
    kitchen.
  agency: Chatham County Environmental Health (Coastal Health District)
  citation: Georgia Rule 511-6-1
  basis: official
  url: https://www.gachd.org/programs-services/environmental-health-2/food_service_permit_applicatio/

- id: K05
  title: Mobile food unit and base permits
  when: mobile_food
  stage: permits
  action: >-
    Both the unit and its base kitchen need a health permit. There are further forms for vending sites, toilet use and
    other counties. HB 1443 changed the state's rules.
  agency: Chatham County Environmental Health (Coastal Health District)
  citation: Georgia Rule 511-6-1
  basis: official
  url: https://www.gachd.org/programs-services/environmental-health-2/food_service_permit_applicatio/

- id: K06
  title: Temporary food service permit
  when: temporary_events
  stage: permits
  action: A vendor applies 2 weeks before the event, and its organiser 30 days before.
  agency: Chatham County Environmental Health (Coastal Health District)
  citation: Georgia Rule 511-6-1
  basis: official
  url: https://www.gachd.org/programs-services/environmental-health-2/food_service_permit_applicatio/

- id: K07
  title: Tourist accommodation permit
  when: category == "lodging"
  stage: permits
  action: A hotel, motel or bed and breakfast needs this health permit.
  agency: Chatham County Environmental Health (Coastal Health District)
  citation: Georgia Rule 511-6-2; O.C.G.A. 31-28-1 and following
  basis: official
  url: http://rules.sos.state.ga.us/gac/511-6-2

- id: K08
  title: Body art or public pool permit
  when: category == "tattoo" or has_pool
  stage: permits
  action: Obtain the health permit for tattooing and piercing, or for a public pool or spa.
  agency: Chatham County Environmental Health (Coastal Health District)
  basis: official
  url: https://www.savannahga.gov/1648/Additional-Info-for-Specific-Business-Us

- id: K01
  title: County Business Tax Certificate (business license)
  when: unincorporated and not inside_city_limits
  stage: permits
  after: [G24, G08, G09]
  action: >-
    Obtain it within 30 days of starting. The price follows your NAICS class and receipts, and halves from July. Some
    professions may choose a flat $400 a practitioner.
  agency: Chatham County Building Safety and Regulatory Services
  basis: official
  url: https://buildingsafety.chathamcountyga.gov/LicensingDivision/BusinessTax

- id: K03
  title: County alcohol license
  when: unincorporated and not inside_city_limits and sells_alcohol
  stage: permits
  action: Apply to the county. An older page gives 31 January as the filing date.
  agency: Chatham County Building Safety and Regulatory Services
  citation: County Code Ch. 17
  basis: official
  url: https://buildingsafety.chathamcountyga.gov/

- id: K09
  title: Business personal property return
  when: owns_equipment
  stage: operating
  action: By 1 April, declare the equipment and stock held on 1 January. The city taxes on the same valuation.
  detail: >-
    Small holdings are exempt, and the threshold was not confirmed: ask the assessors, giving the value of your
    equipment and stock.
  agency: Chatham County Board of Assessors
  basis: official
  url: http://boa.chathamcountyga.gov/Valuation/FAQ
