# python3 deploy/make_secrets.py && docker compose up --build --wait --scale geometry=3
# No secret has a default. See docs/operating/deployment.md.
name: groundline

x-image: &image
  image: groundline:local
  pull_policy: never
  read_only: true
  volumes: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-shared: &shared
  GROUNDLINE_METRICS_TOKEN: ${GROUNDLINE_METRICS_TOKEN:?}
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

x-passwords: &passwords
  GROUNDLINE_INGEST_PASSWORD: ${GROUNDLINE_INGEST_PASSWORD:?}
  GROUNDLINE_GEOMETRY_PASSWORD: ${GROUNDLINE_GEOMETRY_PASSWORD:?}
  GROUNDLINE_FINANCE_PASSWORD: ${GROUNDLINE_FINANCE_PASSWORD:?}
  GROUNDLINE_ANALYTICS_PASSWORD: ${GROUNDLINE_ANALYTICS_PASSWORD:?}
  GROUNDLINE_COPILOT_PASSWORD: ${GROUNDLINE_COPILOT_PASSWORD:?}
  GROUNDLINE_REPORT_PASSWORD: ${GROUNDLINE_REPORT_PASSWORD:?}
  GROUNDLINE_GATEWAY_PASSWORD: ${GROUNDLINE_GATEWAY_PASSWORD:?}

x-service: &service
  <<: *image
  # As process 1, Python would ignore the signal with which it ends itself after draining.
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    provision: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health', timeout=5)"]
    interval: 10s
    timeout: 8s
    start_period: 180s

services:
  nats-users:
    <<: *image
    build: .
    pull_policy: build
    command: groundline nats-config /etc/groundline/users.conf
    environment:
      <<: *passwords
      GROUNDLINE_OPERATOR_PASSWORD: ${GROUNDLINE_OPERATOR_PASSWORD:?}
      GROUNDLINE_CLIENT_PASSWORD: ${GROUNDLINE_CLIENT_PASSWORD:?}
    volumes: ["nats-users:/etc/groundline"]

  nats:
    image: nats:2.10.27-alpine
    command: nats-server -c /etc/nats/groundline.conf
    restart: unless-stopped
    depends_on:
      nats-users: {condition: service_completed_successfully}
    volumes: ["./deploy/nats.conf:/etc/nats/groundline.conf:ro", "nats-users:/etc/nats/users:ro", "nats:/data"]
    ports: ["127.0.0.1:4222:4222"]
    healthcheck: {test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"], interval: 5s, retries: 12}

  postgres:
    image: postgis/postgis:18-3.6
    # The only platform that it is published for.
    platform: linux/amd64
    command: postgres -c max_connections=500 -c max_wal_size=2GB
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: groundline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql"]
    # Over TCP, which the image keeps closed until it has set the database up.
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, groundline], interval: 5s, retries: 24}

  minio:
    image: groundline-minio:local
    build: deploy/minio
    pull_policy: build
    command: minio server /data --certs-dir /tmp/certs
    restart: unless-stopped
    environment:
      MINIO_ROOT_USER: groundline
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD:?}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
    volumes: ["minio:/data"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9000/minio/health/cluster', timeout=5)"]
      interval: 5s
      retries: 12

  # Also the operator's command line: docker compose run --rm provision groundline status
  provision:
    <<: *image
    command: groundline provision --roles --s3-keys
    depends_on:
      nats: {condition: service_healthy}
      postgres: {condition: service_healthy}
      minio: {condition: service_healthy}
    environment:
      <<: [*shared, *passwords]
      GROUNDLINE_NATS_URL: nats://operator:${GROUNDLINE_OPERATOR_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline:${POSTGRES_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline:${MINIO_PASSWORD:?}@minio:9000/groundline

  ingest:
    <<: *service
    command: python -m groundline_ingest --host 0.0.0.0 --port 8000
    environment:
      <<: *shared
      GROUNDLINE_NATS_URL: nats://ingest:${GROUNDLINE_INGEST_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline_ingest:${GROUNDLINE_INGEST_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline-ingest:${GROUNDLINE_INGEST_PASSWORD:?}@minio:9000/groundline
      GROUNDLINE_INGEST_URL_ALLOWLIST: ${GROUNDLINE_INGEST_URL_ALLOWLIST:-}

  geometry:
    <<: *service
    command: python -m groundline_geometry --host 0.0.0.0 --port 8000
    environment:
      <<: *shared
      GROUNDLINE_NATS_URL: nats://geometry:${GROUNDLINE_GEOMETRY_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline_geometry:${GROUNDLINE_GEOMETRY_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline-geometry:${GROUNDLINE_GEOMETRY_PASSWORD:?}@minio:9000/groundline

  finance:
    <<: *service
    command: python -m groundline_finance --host 0.0.0.0 --port 8000
    environment:
      <<: *shared
      GROUNDLINE_NATS_URL: nats://finance:${GROUNDLINE_FINANCE_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline_finance:${GROUNDLINE_FINANCE_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline-finance:${GROUNDLINE_FINANCE_PASSWORD:?}@minio:9000/groundline

  analytics:
    <<: *service
    command: python -m groundline_analytics --host 0.0.0.0 --port 8000
    environment:
      <<: *shared
      GROUNDLINE_NATS_URL: nats://analytics:${GROUNDLINE_ANALYTICS_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline_analytics:${GROUNDLINE_ANALYTICS_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline-analytics:${GROUNDLINE_ANALYTICS_PASSWORD:?}@minio:9000/groundline

  copilot:
    <<: *service
    command: python -m groundline_copilot --host 0.0.0.0 --port 8000
    environment:
      <<: *shared
      GROUNDLINE_NATS_URL: nats://copilot:${GROUNDLINE_COPILOT_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline_copilot:${GROUNDLINE_COPILOT_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline-copilot:${GROUNDLINE_COPILOT_PASSWORD:?}@minio:9000/groundline
      GROUNDLINE_LLM_BASE_URL: ${GROUNDLINE_LLM_BASE_URL:-}
      GROUNDLINE_LLM_MODEL: ${GROUNDLINE_LLM_MODEL:-}
      GROUNDLINE_LLM_API_KEY: ${GROUNDLINE_LLM_API_KEY:-}
      GROUNDLINE_LLM_PROVIDER: ${GROUNDLINE_LLM_PROVIDER:-}
      GROUNDLINE_LLM_TIMEOUT: ${GROUNDLINE_LLM_TIMEOUT:-}

  report:
    <<: *service
    command: python -m groundline_report --host 0.0.0.0 --port 8000
    environment:
      <<: *shared
      GROUNDLINE_NATS_URL: nats://report:${GROUNDLINE_REPORT_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline_report:${GROUNDLINE_REPORT_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline-report:${GROUNDLINE_REPORT_PASSWORD:?}@minio:9000/groundline

  gateway:
    <<: *service
    command: python -m groundline_gateway --host 0.0.0.0 --port 8000
    environment:
      <<: *shared
      GROUNDLINE_NATS_URL: nats://gateway:${GROUNDLINE_GATEWAY_PASSWORD:?}@nats:4222
      GROUNDLINE_DATABASE_URL: postgresql://groundline_gateway:${GROUNDLINE_GATEWAY_PASSWORD:?}@postgres:5432/groundline
      GROUNDLINE_S3_URL: http://groundline-gateway:${GROUNDLINE_GATEWAY_PASSWORD:?}@minio:9000/groundline
      GROUNDLINE_API_TOKEN: ${GROUNDLINE_API_TOKEN:?}
    ports: ["127.0.0.1:8420:8000"]

  prometheus:
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    secrets: [api-token, metrics-token]
    healthcheck: {test: [CMD, wget, -q, --spider, "http://127.0.0.1:9090/-/healthy"], interval: 10s}

  grafana:
    image: grafana/grafana:11.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
    volumes:
      - ./deploy/grafana/datasource.yml:/etc/grafana/provisioning/datasources/groundline.yml:ro
      - ./deploy/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/groundline.yml:ro
      - ./deploy/grafana/dashboard.json:/etc/grafana/dashboards/groundline.json:ro
    ports: ["127.0.0.1:3000:3000"]
    healthcheck: {test: [CMD, wget, -q, --spider, "http://127.0.0.1:3000/api/health"], interval: 10s, start_period: 60s}

secrets:
  api-token: {environment: GROUNDLINE_API_TOKEN}
  metrics-token: {environment: GROUNDLINE_METRICS_TOKEN}

volumes:
  nats-users:
  nats:
  postgres:
  minio:
  prometheus:
