apiVersion: 1
providers:
  - {name: Groundline, type: file, options: {path: /etc/grafana/dashboards}}
