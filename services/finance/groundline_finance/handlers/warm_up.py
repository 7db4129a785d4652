"""Compile the core study's kernels before the worker reports ready."""

from groundline_finance.irr.roots import irr, mirr
from groundline_finance.pro_forma import cash_flow
from groundline_runtime.worker.handlers import warm_up


@warm_up
def compile_pro_forma() -> None:
    batch = cash_flow.deals(cost=1, sale_value=2, construction_months=1, sales_months=1)
    flows = cash_flow.pro_forma(batch[0], cash_flow.residual_land_values(batch)[0]).schedule[cash_flow.EQUITY]
    irr(flows)
    mirr(flows, 0.1, 0.1)
