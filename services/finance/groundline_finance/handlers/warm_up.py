"""Compile the core study's kernels before the worker reports ready."""

from groundline_finance import pro_forma
from groundline_finance.irr import irr, mirr
from groundline_runtime.handlers import warm_up


@warm_up
def compile_pro_forma() -> None:
    batch = pro_forma.deals(cost=1, sale_value=2, construction_months=1, sales_months=1)
    flows = pro_forma.pro_forma(batch[0], pro_forma.residual_land_values(batch)[0]).schedule[pro_forma.EQUITY]
    irr(flows)
    mirr(flows, 0.1, 0.1)
