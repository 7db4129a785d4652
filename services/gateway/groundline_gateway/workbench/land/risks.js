// What moves the residual land value: the tornado, the break-evens and the simulation. These run on request.

import { histogram, legend, tornado } from "../charts.js";
import { h, later, section } from "../dom.js";
import { figure, figures, opensMark, part } from "../evidence.js";
import { roughDollars } from "../format.js";

const ids = (...names) => names.map((name) => `decision.${name}`);
const BREAK_EVEN = ids("break_even_price", "break_even_cost", "break_even_land_price", "variance_gain", "variance_value", "storey_value");
const SIMULATION = ids("chance_pencils", "residual_p10", "residual_p50", "residual_p90");

export const risks = ({ request, run }) => later(async () => {
  const study = await run({ ...request, extras: ["decisions"] }), { values } = study, { decisions } = study.finance;
  if (!decisions?.tornado.length) return null;
  const end = (id) => figure(study, id, values[id].value == null ? undefined : roughDollars(values[id].value));
  // The sensitivity's own inputs are the land value, the driver, and what sets the driver's range.
  const setting = (driver, name, value, result) => figure(study, part(study, {
    label: `${values[driver].label}, ${name} end`, value, unit: values[driver].unit, formula: "the end of the range over which this input is tried",
    inputs: values[result].inputs.slice(1), engine: values[result].engine, engine_version: values[result].engine_version,
  }));
  const { edges, counts } = decisions.histogram ?? {}, { inputs, engine, engine_version } = values["decision.residual_p50"] ?? {};
  const bin = (index) => opensMark(study, part(study, {
    label: `Draws with a land value from ${roughDollars(edges[index])} to ${roughDollars(edges[index + 1])}`, value: counts[index], unit: "draws",
    formula: "a count of the simulation's draws; the outer bins take the tails", inputs, engine, engine_version,
  }));
  const rows = decisions.tornado.map(({ driver, low, high, at_low, at_high }) => ({
    label: [values[driver].label, h("small", setting(driver, "low", low, at_low), " to ", setting(driver, "high", high, at_high))],
    low: values[at_low].value, high: values[at_high].value, lowText: end(at_low), highText: end(at_high),
  }));
  return [
    section("What moves the land value",
      h("p.muted", "Each input is moved by itself. The line is the residual land value, ", figure(study, "land.residual_value"), "."),
      tornado(rows, values["land.residual_value"].value),
      legend([["low", "input at its low end"], ["high", "input at its high end"]])),
    h("div.pair",
      section("Break-even and variance", figures(study, BREAK_EVEN)),
      section("Simulation", decisions.histogram && histogram("Simulated residual land values", decisions.histogram, roughDollars, bin), figures(study, SIMULATION))),
  ];
}, "Running the sensitivities");
