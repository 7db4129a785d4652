from groundline_runtime.serving import run_worker

run_worker("analytics")
