// What moves the residual land value: the tornado, the break-evens and the simulation. These run on request.

import { histogram, legend, tornado } from "../charts.js";
import { h, later, section } from "../dom.js";
import { figure, figures } from "../evidence.js";
import { amount, roughDollars } from "../format.js";

const ids = (...names) => names.map((name) => `decision.${name}`);
const BREAK_EVEN = ids("break_even_price", "break_even_cost", "break_even_land_price", "variance_gain", "variance_value", "storey_value");
const SIMULATION = ids("chance_pencils", "residual_p10", "residual_p50", "residual_p90");

export const risks = ({ request, run }) => later(async () => {
  const study = await run({ ...request, extras: ["decisions"] }), { values } = study, { decisions } = study.finance;
  if (!decisions?.tornado.length) return null;
  const end = (id) => figure(study, id, values[id].value == null ? undefined : roughDollars(values[id].value));
  const rows = decisions.tornado.map(({ driver, low, high, at_low, at_high }) => ({
    label: [values[driver].label, h("small", `${amount(low, values[driver].unit)} to ${amount(high, values[driver].unit)}`)],
    low: values[at_low].value, high: values[at_high].value, lowText: end(at_low), highText: end(at_high),
  }));
  return [
    section("What moves the land value",
      h("p.muted", "Each input is moved by itself. The line is the residual land value, ", figure(study, "land.residual_value"), "."),
      tornado(rows, values["land.residual_value"].value),
      legend([["low", "input at its low end"], ["high", "input at its high end"]])),
    h("div.pair",
      section("Break-even and variance", figures(study, BREAK_EVEN)),
      section("Simulation", decisions.histogram && histogram("Simulated residual land values", decisions.histogram, roughDollars), figures(study, SIMULATION))),
  ];
}, "Running the sensitivities");
