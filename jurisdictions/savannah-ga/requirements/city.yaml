# City of Savannah. None of these is listed until the user confirms a location inside the city limits.

- id: C01
  title: Business Location Approval
  when: "true"
  stage: location
  action: >-
    Apply in eTRAC for the city's zoning, building and fire check of the address. Non-residential, home and care
    businesses each have a track. The city advises checking zoning before you sign a lease.
  agency: City of Savannah, Planning and Urban Design
  basis: official
  url: https://www.savannahga.gov/1628/Business-Location-Approvals

- id: C03
  title: Home occupation approval
  when: home_based
  stage: location
  action: >-
    Use the home-occupation track of the location approval, and read its standards, which are not held here. Older
    pages also ask for a signed agreement.
  agency: City of Savannah, Planning and Urban Design
  citation: Zoning Ordinance Sec. 8.7.11
  basis: official
  url: https://www.savannahga.gov/1628/Business-Location-Approvals

- id: C04
  title: Location approval for child or adult care
  when: category in ("child_care", "adult_care")
  stage: location
  action: >-
    A centre applies on the care track of the location approval. Centres and family day care homes should both read
    the city's guidance for the use.
  agency: City of Savannah, Planning and Urban Design
  basis: official
  url: https://www.savannahga.gov/1648/Additional-Info-for-Specific-Business-Us

- id: C11
  title: Short-term vacation rental certificate
  when: category == "short_term_rental"
  stage: location
  action: >-
    Obtain the certificate before the first stay. Such rentals are confined to the overlay district and zones B-C,
    B-N, B-L and A-1. In the Downtown and Victorian districts, parcels without a resident owner are limited to 20% of
    a ward, and many wards were full.
  agency: City of Savannah
  citation: Zoning Ordinance Sec. 7.5
  basis: official
  url: https://savannahga.gov/2327/STVR-Regulations

- id: C21
  title: City guidance for washing and lawn-care trades
  when: category in ("car_wash", "pressure_washing", "landscaping")
  stage: location
  action: Read the guidance to which the location approval sends these trades.
  detail: >-
    The page's list of rules for these trades was missing from the copy read: ask the city what it holds.
  agency: City of Savannah, Planning and Urban Design
  basis: official
  url: https://www.savannahga.gov/1648/Additional-Info-for-Specific-Business-Us

- id: C16
  title: Certificate of Appropriateness
  when: historic_district and (exterior_changes or has_sign)
  stage: building
  action: >-
    Have exterior changes and signs approved before the work. Downtown, the Historic District Board of Review decides.
  agency: Metropolitan Planning Commission
  basis: official
  url: https://thempc.org/Application

- id: C13
  title: Building permit
  when: renovating
  stage: building
  after: [C16]
  action: Obtain the permit before the work. For a renovation, the water and sewer approval form comes first.
  agency: City of Savannah, Development Services
  basis: official
  url: https://www.savannahga.gov/892/Building-Permits

- id: C18
  title: Fire-protection permit
  when: fire_protection_work
  stage: building
  action: Obtain it before any work on a fire-protection system starts.
  agency: Savannah Fire Marshal
  basis: official
  url: https://savannahga.gov/3296/Construction-Inspections-Permits

- id: C15
  title: Encroachment petition
  when: over_right_of_way
  stage: building
  action: >-
    Petition the city for anything that reaches over the right-of-way. Allow 4 to 8 weeks, and 2 more after that.
  agency: City of Savannah, Real Property Services
  basis: official
  url: https://savannahga.gov/931/Applications-Checklists

- id: C14
  title: Sign permit
  when: has_sign
  stage: building
  action: Apply for each sign, canopy or awning, and include the signed checklist.
  agency: City of Savannah, Development Services
  basis: official
  url: https://www.savannahga.gov/CivicAlerts.aspx?AID=2222&ARC=2951

- id: C22
  title: Grease interceptor
  when: serves_food and has_premises
  stage: building
  action: Ask whether a kitchen on the city sewer must fit and maintain one.
  agency: City of Savannah water department
  basis: general_knowledge

- id: C17
  title: Fire inspection
  when: has_premises
  stage: permits
  action: Expect an inspection as a new business, and routine ones afterwards.
  agency: Savannah Fire Marshal
  basis: official
  url: https://www.savannahga.gov/3390/Savannah-Fire-Marshal-FAQ

- id: C02
  title: City Business Tax Certificate (business license)
  when: "true"
  stage: permits
  after: [C01, C03, C04, C11, G24, G08, G09]
  action: >-
    Apply once you hold the location approval or a certificate of occupancy. It expires on 31 December and stays good
    until payment falls due on 31 January.
  agency: City of Savannah, Revenue Department
  citation: Revenue Ordinance Art. Y
  basis: official
  url: https://savannahga.gov/785/Business-Tax

- id: C05A
  title: Start the Mobile Food Service Unit application
  when: mobile_food
  stage: permits
  after: [C02, K05]
  action: >-
    Apply with the base kitchen's health permit and a tax certificate, or your home jurisdiction's licence. The fire
    inspection cannot be booked until you have.
  agency: City of Savannah, Special Events, Film and Tourism
  citation: Ordinance of 18 August 2016
  basis: official
  url: https://savannahga.gov/2466/Food-Trucks

- id: C06
  title: Food truck fire inspection
  when: mobile_food
  stage: permits
  after: [C05A]
  action: Book and pass the inspection of the unit.
  agency: Savannah Fire Marshal
  citation: NFPA 96 Annex B (2017)
  basis: official
  url: https://www.savannahga.gov/3305/Food-Truck

- id: C05
  title: Mobile Food Service Unit permit
  when: mobile_food
  stage: permits
  after: [C02, K05, C06]
  action: >-
    Hold this yearly permit even for a single event. Every private site needs its own approval; the first form takes
    five. Older pages give a fee of $150.
  agency: City of Savannah, Special Events, Film and Tourism
  citation: Ordinance of 18 August 2016
  basis: official
  url: https://savannahga.gov/2466/Food-Trucks

- id: C08
  title: Alcohol Review Committee
  when: sells_alcohol
  stage: permits
  action: >-
    A new applicant completes the committee's items 14 business days before it meets, and City Council then decides.
    One felony in 10 years disqualifies, as do two misdemeanours other than traffic ones in 2 years.
  agency: City of Savannah, Alcohol Review Committee
  citation: City Code Sec. 6-1207(b)(6)
  basis: official
  url: https://savannahga.gov/3589/Alcohol-Review-Committee

- id: C07
  title: City alcohol license
  when: sells_alcohol
  stage: permits
  after: [C13, C08]
  action: >-
    Expect fingerprinting, a safety plan, $1 million of dram-shop or liability cover, and up to 45 days. New or
    renovated premises need their certificate of occupancy first. The page read dates from about 2018.
  agency: City of Savannah, Revenue Department
  citation: City Code Part 6, Ch. 1, Art. H
  basis: official
  url: http://www.savannahga.gov/547/Alcohol-Licensing

- id: C19
  title: Sidewalk seating or menu board permit
  when: sidewalk_use
  stage: permits
  action: Obtain a yearly right-of-way permit for each. The pages read disagree on the fee.
  agency: City of Savannah, Special Events, Film and Tourism
  basis: official
  url: https://www.savannahga.gov/2558/Downtown-Permitting

- id: C20
  title: Tour service rules
  when: category == "tours"
  stage: permits
  action: >-
    Follow the rules for tours for hire. Sightseeing tours in the Historic District report a preservation fee each
    month, and motor coaches need a permit.
  agency: City of Savannah tourism office
  citation: Tour Service for Hire Ordinance; Revenue Ordinance Art. T
  basis: official
  url: http://www.savannahga.gov/index.aspx?NID=1475

- id: C23
  title: Alarm registration
  when: monitored_alarm
  stage: permits
  action: Ask whether a monitored alarm must be registered.
  agency: Savannah Police
  basis: general_knowledge

- id: C09
  title: Alcohol server training and background checks
  when: sells_alcohol and alcohol_on_premises and employees > 0
  stage: hiring
  action: >-
    Have each server checked and trained within 14 days of hire and every two years after, and keep the proof on site.
  detail: >-
    The source is a 2018 council item for licence classes A, C and H, and the ordinance was amended in 2023: confirm
    your class and today's text.
  agency: City of Savannah
  citation: City Code Sec. 6-1215
  basis: official
  url: http://agenda.savannahga.gov/publishing/june-7-2018-city-council-regular-meeting/99_2246.html

- id: C10
  title: Excise tax on mixed drinks
  when: sells_alcohol and alcohol_on_premises and spirits_by_the_drink
  stage: operating
  action: Pay each month's tax by the 20th of the following month.
  agency: City of Savannah, Revenue Department
  citation: Revenue Ordinance Art. S
  basis: official
  url: https://savannahga.gov/555/Other-Taxes-Fees

- id: C12
  title: City hotel/motel tax
  when: category in ("lodging", "short_term_rental")
  stage: operating
  action: >-
    Pay each month's tax by the 20th of the following month. Hotels owe an occupancy fee as well. Ask for the current
    rate: the page read is old.
  agency: City of Savannah, Revenue Department
  citation: Revenue Ordinance Art. E
  basis: official
  url: https://savannahga.gov/555/Other-Taxes-Fees
