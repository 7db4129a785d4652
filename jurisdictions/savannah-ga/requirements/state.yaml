# State of Georgia.

- id: G01
  title: Register the company
  when: entity in ("llc", "corporation", "limited_partnership")
  stage: forming
  action: >-
    File formation papers that name a registered agent. A company formed in another state follows a different process.
  agency: Georgia Secretary of State
  basis: official
  url: https://sos.ga.gov/how-to-guide/how-guide-register-domestic-entity

- id: G03
  title: Sales and use tax registration
  when: sells_goods
  stage: registering
  action: >-
    Register as a dealer, even if your sales are all online, wholesale or exempt, and display the certificate. It
    needs no renewal.
  agency: Georgia Department of Revenue
  citation: O.C.G.A. 48-8-2, 48-8-59
  basis: official
  url: http://dor.georgia.gov/tax-registration

- id: G04
  title: Payroll withholding number
  when: employees > 0
  stage: registering
  action: Register to withhold state income tax. The number needs no renewal.
  agency: Georgia Department of Revenue
  citation: O.C.G.A. 48-7-100(4)
  basis: official
  url: http://dor.georgia.gov/tax-registration

- id: G12
  title: State hotel-motel fee account
  when: category == "lodging"
  stage: registering
  action: An innkeeper opens an account for the state's nightly fee.
  agency: Georgia Department of Revenue
  citation: O.C.G.A. 48-13-50.3
  basis: official
  url: http://dor.georgia.gov/tax-registration

- id: G17
  title: Personal cosmetology license
  when: practises_cosmetology
  stage: registering
  action: >-
    Qualify by examination or by reciprocity. The page read covers cosmetology: ask the board about barbering, nails
    and skin care.
  agency: Georgia Board of Cosmetology and Barbers
  basis: official
  url: http://sos.ga.gov/index.php/licensing/plb/16/faq

- id: G16
  title: Salon or barber shop license
  when: category == "salon"
  stage: registering
  action: >-
    Send a notarised application, and a new one if the owner changes. You still need the local tax certificate.
  agency: Georgia Board of Cosmetology and Barbers
  basis: official
  url: https://sos.ga.gov/how-to-guide/how-guide-salons-barber-shop-application

- id: G20
  title: Residential or general contractor license
  when: category == "contractor"
  stage: registering
  action: Pass the state examination. Sources disagree on the cap for the limited tier.
  detail: >-
    Jobs under $2,500 and some specialty trades are exempt: it depends on your trade and the size of your jobs.
  agency: Georgia Board for Residential and General Contractors
  citation: O.C.G.A. 43-41-2
  basis: official
  url: http://sos.ga.gov/index.php/licensing/plb/46/faq

- id: G21
  title: Electrical, plumbing, HVAC, low-voltage or utility license
  when: category == "trades"
  stage: registering
  action: Hold the licence for each trade that you practise.
  agency: Georgia Construction Industry Licensing Board
  basis: official
  url: http://sos.ga.gov/index.php/licensing/plb/15

- id: G25
  title: Massage therapy license
  when: offers_massage
  stage: registering
  action: Ask the board what licence each therapist needs.
  agency: Georgia Board of Massage Therapy
  basis: general_knowledge

- id: G24
  title: Show your state occupational license
  when: licensed_occupation
  stage: permits
  after: [G16, G17, G20, G21, G25]
  action: >-
    Have the state licence ready: the local tax certificate is not issued without it.
  agency: The city or county
  citation: O.C.G.A. 36-60-6
  basis: secondary

- id: G08
  title: E-Verify affidavit
  when: "true"
  stage: permits
  action: >-
    Swear it when you apply for the local tax certificate. With more than 10 employees who work 35 hours a week or
    more you enrol in E-Verify; otherwise you claim the exemption. Some local pages say ten or more.
  agency: The city or county
  citation: O.C.G.A. 36-60-6
  basis: secondary

- id: G09
  title: Lawful presence (SAVE) affidavit
  when: "true"
  stage: permits
  action: Swear it, and show identification, when you apply for a local licence or permit.
  agency: The issuing office
  citation: O.C.G.A. 50-36-1
  basis: secondary

- id: G13
  title: Retail food sales program
  when: category in ("grocery", "convenience_store", "bakery")
  stage: permits
  action: Food shops are inspected under the department's retail food programme.
  detail: >-
    That a food sales establishment licence is needed was read only at a third party: tell the department what you
    sell, and ask.
  agency: Georgia Department of Agriculture
  basis: official
  url: https://www.agr.state.ga.us/retail-food

- id: G14
  title: Cottage food rules
  when: home_based and category in ("bakery", "catering", "online_store")
  stage: permits
  action: >-
    Ask before you sell shelf-stable food made at home. One source says that HB 398 ended the state licence on 1 July
    2025 and kept training and labelling; others still describe a $100 licence.
  agency: Georgia Department of Agriculture
  citation: O.C.G.A. 26-2-470 and following; Rule 40-7-19
  basis: secondary

- id: G15
  title: Certified food safety manager
  when: serves_food
  stage: permits
  action: Ask whether you must employ one.
  agency: Georgia Department of Public Health
  citation: Georgia Rule 511-6-1
  basis: general_knowledge

- id: G18
  title: Family Child Care Learning Home license
  when: category == "child_care" and home_based and 3 <= children <= 6
  stage: permits
  action: >-
    You must be 21 or older, and complete orientation, pre-service training and CPR. The household is fingerprinted.
    Allow at least 45 days.
  agency: Georgia Department of Early Care and Learning
  basis: official
  url: https://www.decal.ga.gov/CCS/FamilyChildCareLearningHome.aspx

- id: G19
  title: Child Care Learning Center license
  when: category == "child_care" and children >= 7
  stage: permits
  action: Obtain the licence or an exemption. Allow at least 60 days.
  agency: Georgia Department of Early Care and Learning
  basis: official
  url: https://www.decal.ga.gov/CCS/StartingACenter.aspx

- id: G22
  title: Pesticide contractor license
  when: applies_pesticide
  stage: permits
  action: Each location needs a licence and a full-time certified applicator. It expires on 31 December.
  agency: Georgia Department of Agriculture
  basis: official
  url: https://www.agr.georgia.gov/pesticide-contractors-license.aspx

- id: G23
  title: Scrap tire generator ID
  when: handles_tires
  stage: permits
  action: Obtain an ID through GEOS, and use only permitted carriers.
  agency: Georgia Environmental Protection Division
  basis: official
  url: https://epd.georgia.gov/scrap-and-used-tires

- id: G10
  title: State alcohol license
  when: sells_alcohol
  stage: permits
  after: [G03]
  action: >-
    Apply in the Georgia Tax Center; the local licence is needed too. A beer or wine retailer supplies it within 30
    days of applying. Renewals run from September to December.
  agency: Georgia Department of Revenue
  citation: O.C.G.A. 3-2-7.1
  basis: official
  url: https://dor.georgia.gov/alcohol-tobacco/alcohol-licenses-permits/apply-license-sell-alcohol

- id: G11
  title: Tobacco retailer license
  when: sells_tobacco
  stage: permits
  after: [G03, C02, K01]
  action: Apply once you hold the sales tax registration and the local licence.
  agency: Georgia Department of Revenue
  basis: official
  url: https://dor.georgia.gov/tobacco-retailer

- id: G06
  title: Workers' compensation insurance
  when: employees >= 3 or (employees > 0 and entity in ("llc", "corporation"))
  stage: hiring
  action: Carry it if you regularly have 3 or more workers. Part-timers, officers and LLC members all count.
  agency: Georgia State Board of Workers' Compensation
  basis: secondary

- id: G07
  title: New hire reporting
  when: employees > 0
  stage: hiring
  action: Ask about reporting each hire, which is thought to be due within 10 days.
  agency: Georgia New Hire Reporting Center
  citation: O.C.G.A. 19-11-9.2
  basis: general_knowledge

- id: G05
  title: Unemployment insurance registration
  when: employees > 0
  stage: hiring
  action: >-
    File form DOL-1A after the first payroll. Tax and quarterly reports begin at $1,500 of payroll in a quarter, or
    one worker in 20 different weeks of a year.
  agency: Georgia Department of Labor
  basis: official
  url: https://dol.georgia.gov/employers-faqs-unemployment-insurance

- id: G02
  title: Annual registration
  when: entity in ("llc", "corporation", "limited_partnership")
  stage: operating
  after: [G01]
  action: File each year between 1 January and 1 April. The page read gives $50 online, and $25 more if late.
  agency: Georgia Secretary of State
  citation: O.C.G.A. 14-2-1622, 14-11-1103
  basis: official
  url: https://sos.ga.gov/how-to-guide/how-file-annual-registration
