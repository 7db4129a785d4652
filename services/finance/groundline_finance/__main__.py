from groundline_runtime.worker.serving import run_worker

run_worker("finance")
