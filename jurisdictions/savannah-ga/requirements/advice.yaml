# Groundline's own advice. None of it is law; `level` only says where in the list it belongs.

- id: R01
  title: Confirm which government the address is under
  level: county
  when: "true"
  stage: planning
  action: >-
    Ask the city or the county before you apply for anything. Many Savannah postal addresses lie outside the city
    limits.

- id: R02
  title: Work out your break-even
  level: state
  when: "true"
  stage: planning
  action: >-
    List what it costs to open and to run each month, and the daily sales that cover that. Keep cash for several slow
    months.

- id: R03
  title: Visit your nearest competitors
  level: county
  when: "true"
  stage: planning
  action: >-
    Note their prices, hours and queues, and read their worst reviews. A count says who is there, and nothing of who
    is thriving.

- id: R04
  title: Make the lease depend on your approvals
  level: county
  when: has_premises
  stage: planning
  action: >-
    Ask for the right to withdraw if zoning, the fire inspection or a licence is refused, and for rent to start only
    when you may open.

- id: R05
  title: Check flood risk and plan for storms
  level: county
  when: has_premises
  stage: planning
  action: >-
    Look up the flood zone and evacuation zone, ask an insurer what they exclude, and decide who does what when you
    must close.

- id: R06
  title: Open a business bank account and keep books
  level: state
  when: "true"
  stage: registering
  action: Keep the business's money apart from your own from the first day, and set aside the tax that you collect.

- id: R07
  title: Price insurance
  level: state
  when: "true"
  stage: registering
  action: Ask a broker about liability, property and interruption cover. A home policy may exclude a business.

- id: R08
  title: Register a domain, and claim your map listings
  level: state
  when: "true"
  stage: operating
  action: Put the same name, address, hours and phone number on a simple website and on each map service.

- id: R09
  title: Choose a point-of-sale system that tracks sales tax
  level: state
  when: sells_goods
  stage: operating
  action: Compare the whole cost of taking cards, and make sure that you can export your own records.

- id: R10
  title: Take orders online, and publish the menu as text
  level: state
  when: category in ("restaurant", "cafe", "bakery", "food_truck", "bar", "catering")
  stage: operating
  action: >-
    Weigh delivery services' commission against your margin. A text menu can be searched and read aloud; a photograph
    cannot.

- id: R11
  title: Take bookings online
  level: state
  when: category in ("salon", "spa", "tattoo", "fitness", "medical", "pet_services", "tours", "lodging", "auto_repair")
  stage: operating
  action: Send reminders, and state a cancellation policy when the customer books.

- id: R12
  title: Use written quotes and track each job
  level: state
  when: category in ("contractor", "trades", "cleaning", "landscaping", "pressure_washing", "pest_control")
  stage: operating
  action: Agree the scope and price in writing, photograph the work, and invoice on the day.

- id: R13
  title: Use a payroll service
  level: state
  when: employees > 0
  stage: hiring
  action: Have it calculate withholding and file the returns, and keep time records from the first shift.

- id: R14
  title: Protect your accounts and back up your records
  level: state
  when: "true"
  stage: operating
  action: Turn on two-step sign-in for email and banking, use a password manager, and try restoring a backup.

- id: R15
  title: Put every renewal in a calendar
  level: state
  when: "true"
  stage: operating
  action: Enter each certificate's expiry and each tax date as you receive it, with a reminder a month ahead.
