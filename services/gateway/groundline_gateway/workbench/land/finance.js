// Cost, returns and cash flow, and on request what moves them most.

import { legend, monthly } from "../charts.js";
import { empty, h, section, table } from "../dom.js";
import { figure, figures } from "../evidence.js";
import { amount, roughDollars } from "../format.js";
import { risks } from "./risks.js";

const COSTS = ["hard", "site", "parking", "demolition", "soft", "contingency", "fee", "total"].map((name) => `cost.${name}`);
const RETURNS = [
  "revenue.noi", "revenue.value", "land.price", "funding.equity", "funding.loan",
  "returns.profit", "returns.npv", "returns.equity_multiple", "returns.yield_on_cost", "returns.irr",
];

function cashFlow(study) {
  const { spend, income, interest, loan_balance, equity } = study.finance.cash_flow;
  let total = 0;
  const columns = [{ values: income, look: "high" }, { values: spend.map((dollars) => -dollars), look: "low" }];
  const position = { values: equity.map((dollars) => (total += dollars)), look: "position" };
  const rows = spend.map((_, month) => [month, ...[spend, income, interest, loan_balance, equity].map((row) => amount(Math.round(row[month]), "USD"))]);
  return section("Cash flow",
    study.values["land.price"].value == null && h("p.muted", "No land price is set, so the land is at its residual value."),
    monthly("Cash flow by month", columns, [position], roughDollars),
    legend([["low", "spent"], ["high", "income"], ["position", "equity, cumulative"]]),
    h("details", h("summary", "By month"), table("Cash flow by month", ["#Month", "#Spent", "#Income", "#Interest", "#Loan", "#Equity"], rows, { grid: true })));
}

export function financeTab(study, context) {
  if (!study.finance.cash_flow) return empty("There is no scheme to price", study.values["cost.total"].reason ?? study.finance.verdict);
  return [
    h("div.pair",
      section("Cost", figures(study, COSTS), h("p.muted", "Concept range: ", figure(study, "cost.low"), " to ", figure(study, "cost.high"))),
      section("Returns", figures(study, RETURNS))),
    cashFlow(study),
    risks(context),
  ];
}
