from groundline_gateway.app import create_app
from groundline_runtime.worker.serving import serve

serve("gateway", create_app)
