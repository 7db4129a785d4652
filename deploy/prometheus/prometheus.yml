global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# A service's name resolves to all its containers, so `--scale` needs no change here.
scrape_configs:
  - job_name: workers
    authorization: {credentials_file: /run/secrets/metrics-token}
    dns_sd_configs:
      - {names: [ingest, geometry, finance, analytics, copilot, report], type: A, port: 8000}
    relabel_configs: &by_service
      - {source_labels: [__meta_dns_name], target_label: service}
  - job_name: gateway
    authorization: {credentials_file: /run/secrets/api-token}
    dns_sd_configs:
      - {names: [gateway], type: A, port: 8000}
    relabel_configs: *by_service
