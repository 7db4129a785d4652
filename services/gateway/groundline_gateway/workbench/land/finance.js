// Cost, income, funding, returns and cash flow, and on request what moves them most.

import { legend, monthly } from "../charts.js";
import { empty, h, section, table } from "../dom.js";
import { figure, figures, opensMark, part } from "../evidence.js";
import { roughDollars } from "../format.js";
import { risks } from "./risks.js";

const ids = (prefix, ...names) => names.map((name) => `${prefix}.${name}`);
const COSTS = ids("cost", "hard", "site", "parking", "demolition", "soft", "contingency", "fee", "total");
const FUNDING = ["cost.total", ...ids("funding", "land", "closing", "escalation", "interest_reserve", "loan_fee", "total", "loan", "equity")];
const INCOME = [...ids("revenue", "gross_rent", "collected", "expenses", "noi", "value"), ...ids("funding", "permanent_loan", "permanent_binding")];
const RETURNS = ids("returns", "profit", "npv", "equity_multiple", "yield_on_cost", "unlevered_irr", "irr");
// Each row of the monthly pro forma: its label, and what it is.
const FLOWS = {
  spend: ["Spent", "at closing, the land with its closing costs and the loan fee; then the escalated cost along an S-curve"],
  income: ["Income", "rent collected less operating costs, and sale proceeds less selling costs"],
  interest: ["Interest", "the last month's loan balance × the loan's rate ÷ 12"],
  loan_balance: ["Loan balance", "the last month's balance + draws − repayments"],
  equity: ["Equity", "cash paid out to the equity, less cash that it pays in; it is spent before the loan"],
  position: ["Equity, cumulative", "the sum of the equity's flows from closing to this month"],
};

function cashFlow(study) {
  let total = 0;
  const given = study.finance.cash_flow, flows = { ...given, position: given.equity.map((dollars) => (total += dollars)) };
  const source = [`use.${study.finance.headline_use}.returns.months`, "land.residual_value"].find((id) => id in study.values);
  const flow = (name, month) => part(study, {
    label: `${FLOWS[name][0]}, month ${month}`, value: Math.round(flows[name][month]), unit: "USD", formula: FLOWS[name][1],
    inputs: [source],
  });
  const drawn = (name, look, sign = 1) => ({ values: flows[name].map((dollars) => sign * dollars), look, mark: (month) => opensMark(study, flow(name, month)) });
  const names = Object.keys(FLOWS);
  return section("Cash flow",
    study.values["land.price"].value == null && h("p.muted", "No land price is set, so the land is at its residual value."),
    monthly("Cash flow by month", [drawn("income", "high"), drawn("spend", "low", -1)], [drawn("position", "position")], roughDollars),
    legend([["low", "spent"], ["high", "income"], ["position", "equity, cumulative"]]),
    h("details", h("summary", "By month"), table("Cash flow by month", ["Month", ...names.map((name) => `#${FLOWS[name][0]}`)],
      flows.spend.map((_, month) => [h("span.axis", month), ...names.map((name) => figure(study, flow(name, month)))]), { grid: true })));
}

export function financeTab(study, context) {
  if (!study.finance.cash_flow) return empty("There is no scheme to price", study.values["cost.total"].reason ?? study.finance.verdict);
  const ledger = (title, list) => list.some((id) => id in study.values) && section(title, figures(study, list));
  return [
    h("div.pair",
      section("Cost", figures(study, COSTS), h("p.muted", "Concept range: ", figure(study, "cost.low"), " to ", figure(study, "cost.high"))),
      ledger("Uses and sources of funds", FUNDING), ledger("Income", INCOME), ledger("Returns", RETURNS)),
    cashFlow(study),
    risks(context),
  ];
}
