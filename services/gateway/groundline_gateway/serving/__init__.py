"""How a request becomes a reply, a job or a problem, and the scripts that the workbench loads."""
