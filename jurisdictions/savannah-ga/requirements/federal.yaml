# United States.

- id: F01
  title: Employer Identification Number (EIN)
  when: employees > 0 or entity in ("corporation", "partnership", "limited_partnership")
  stage: registering
  action: >-
    Apply to the IRS, which charges nothing. A business that files excise returns needs one too, as does an LLC taxed
    as a partnership or corporation.
  agency: Internal Revenue Service
  basis: secondary
  unverified_url: https://www.irs.gov/businesses/small-businesses-self-employed/apply-for-an-employer-identification-number-ein-online

- id: F07
  title: Beneficial ownership report
  when: formed_abroad and entity in ("llc", "corporation", "limited_partnership")
  stage: registering
  action: >-
    Ask whether a company formed abroad must file. Those formed in the United States are thought to be exempt since
    March 2025, though older guides still list them.
  agency: Financial Crimes Enforcement Network
  basis: general_knowledge
  unverified_url: https://www.fincen.gov/boi

- id: F06
  title: Accessibility under the ADA
  when: open_to_public
  stage: building
  action: Check the premises and your service against the rules for public accommodations.
  agency: US Department of Justice
  citation: ADA Title III
  basis: general_knowledge
  unverified_url: https://www.ada.gov/

- id: F03
  title: Federal alcohol dealer registration
  when: sells_alcohol
  stage: permits
  action: >-
    File Form 5630.5d, covering every location, before the first sale. File again by 1 July only if something has
    changed.
  agency: Alcohol and Tobacco Tax and Trade Bureau
  citation: 27 CFR 31.111, 31.112
  basis: official
  url: https://ttb.gov/nrc/retail-beverage-alcohol-dealers

- id: F08
  title: Vehicle refrigerant and used oil rules
  when: vehicle_ac_or_oil
  stage: permits
  action: Ask about technician certification and the handling of used oil.
  agency: Environmental Protection Agency
  citation: Clean Air Act s. 609; 40 CFR 279
  basis: general_knowledge

- id: F09
  title: Lead-safe firm certification
  when: older_homes
  stage: permits
  action: Ask about certification before you take paid work on a home built before 1978.
  agency: Environmental Protection Agency; run by the state in Georgia
  citation: 40 CFR 745
  basis: general_knowledge

- id: F02
  title: Form I-9
  when: employees > 0
  stage: hiring
  action: Complete one for each hire and keep it. It is not filed.
  agency: US Citizenship and Immigration Services
  basis: secondary
  unverified_url: https://www.uscis.gov/i-9

- id: F04
  title: Payroll taxes, notices, and wage and safety law
  when: employees > 0
  stage: hiring
  action: Ask an accountant about withholding and paying payroll taxes, and check which notices to post.
  agency: IRS, Department of Labor and OSHA
  basis: general_knowledge

- id: F05
  title: Estimated income and self-employment tax
  when: entity != "corporation"
  stage: operating
  action: Ask an accountant whether the owners must pay tax during the year on profit that has had none withheld.
  agency: Internal Revenue Service
  basis: general_knowledge
