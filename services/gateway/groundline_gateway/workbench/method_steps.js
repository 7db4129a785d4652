// The steps of the method, in order, each under the engines that carry it out.

export const STEPS = [
  {
    title: "Zoning",
    engines: ["zoning"],
    what: "Places the lot in its districts and overlays, and reads each use and standard from cited rules. A condition is true, false or undecided.",
    why: "A rule that cannot be decided gives a range. The headline takes the strict end, so doubt never adds a dwelling.",
    challenge: "Open a standard and follow its citation. The Data page shows whether the jurisdiction passed its gate.",
  },
  {
    title: "Envelope",
    engines: ["envelope"],
    what: "Finds every point of the lot that is at least the required setback from each lot line, measured in a plane tangent to the earth at the lot.",
    why: "Setbacks differ by kind of line, so shrinking the lot evenly would be wrong. Map projections distort area, so none is measured in.",
    challenge: "Relabel a lot line under What if, or set the envelope method to grid for a second opinion.",
  },
  {
    title: "Yield",
    engines: ["yield"],
    what: "Tries building sizes against every standard together, and names the one that stops there being more.",
    why: "Height, coverage, parking and density trade against one another, so no one of them gives the answer.",
    challenge: "Compare the constraint bars, and change the unit size or the storey height.",
  },
  {
    title: "Test fit",
    engines: ["layout"],
    what: "Places each type of building on the lot with its parking, never above what the rules allow. The scheme that can pay most for the land is kept.",
    why: "Floor area that the rules allow may have no shape that can be built, or no room for its cars.",
    challenge: "Under Scheme, read the runners-up, or fix the use, type, storeys or parking yourself.",
  },
  {
    title: "Plan match",
    engines: ["plan_match"],
    what: "Checks each building plan against the standards, and looks for a place and an angle at which it fits the envelope.",
    why: "Enough area does not mean that a given building fits.",
    challenge: "Open a plan to see each check, its limit and the placement that was found.",
  },
  {
    title: "Cost",
    engines: ["cost"],
    what: "Multiplies the scheme's quantities by unit costs, then adds soft costs, contingency and a fee.",
    why: "Before there are drawings only a concept estimate is possible, so it comes with a range.",
    challenge: "Replace any unit cost with a local quote under What if.",
  },
  {
    title: "Pro forma",
    engines: ["pro_forma", "decisions"],
    what: "Runs the project month by month, with its loan, and solves for the land price at which equity earns the target return.",
    why: "That price, the residual land value, puts every use on one scale and can be set against an asking price.",
    challenge: "Start with the top of the tornado. The Excel workbook holds the same pro forma as live formulas.",
  },
  {
    title: "Comparables and valuation",
    engines: ["comps", "valuation"],
    what: "Ranks nearby sales by likeness, adjusts their prices, and weighs the result with the other indications of value.",
    why: "What the land sells for and what a project can pay for it are different questions. The gap is the opportunity.",
    challenge:
      "Read each sale's adjustments and each weight. `groundline backtest` measures the error on sales held back.",
  },
  {
    title: "Market metrics",
    engines: ["analytics"],
    what: "Counts the businesses that pass the filters, and works out each metric over those that have its field.",
    why: "A missing rating is not a zero, and an unknown website is not a missing one. So each metric carries its sample size.",
    challenge: "Read the list of locations, and the dataset's source and collection date.",
  },
  {
    title: "Requirements",
    engines: ["requirements"],
    what: "Tests each requirement's condition against your answers. An unanswered question leaves it as one that may apply.",
    why: "Leaving out a permit costs more than checking one that was not needed.",
    challenge: "Each item says why it is listed, and links its official source where one was read.",
  },
  {
    title: "Copilot",
    engines: ["copilot"],
    what: "Puts a question to the engines. A language model may word the reply, but each sentence must cite its evidence, and the figures are printed from that evidence.",
    why: "Fluent text is no evidence.",
    challenge: "Click a figure in an answer, or run any text through `groundline check-answer`.",
  },
  {
    title: "Report",
    engines: ["report"],
    what: "Stores the figures, their evidence, the datasets' hashes and the versions under the hash of the whole.",
    why: "Whoever receives a report can tell that it is unchanged, and can compute it again.",
    challenge: "Run `groundline report verify` with its hash.",
  },
];
