# deploy/make-secrets && echo GIEOK_MODEL=none >> .env && docker compose up -d
# docs/deploying.md has the rest.
name: gieok

x-kept-running: &kept-running
  restart: unless-stopped
  logging: {driver: local}  # which rotates

x-confined: &confined
  <<: *kept-running
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-image: &image
  <<: *confined
  image: gieok:local
  pull_policy: never  # `migrate` builds it
  init: true
  tmpfs: ["/tmp:size=256m"]

x-service: &service
  <<: *image
  env_file: [{path: .env, required: false}]
  networks: [default, data]
  extra_hosts: ["host.docker.internal:host-gateway"]  # for a model server on this machine
  stop_grace_period: 45s  # replies under way finish first
  depends_on:
    migrate: {condition: service_completed_successfully}
    rabbitmq: {condition: service_healthy}

x-environment: &environment
  AMQP_URL: amqp://gieok:${RABBITMQ_PASSWORD:?run deploy/make-secrets}@rabbitmq:5672/
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-${COMPOSE_PROFILES:+http://collector:4318}}
  OTEL_METRIC_EXPORT_INTERVAL: "15000"
  # Every setting in .env reaches the services, but a secret only those that name it again below.
  GIEOK_ADMIN_KEY: ""
  GIEOK_GATEWAY_DB_PASSWORD: ""
  GIEOK_WRITER_DB_PASSWORD: ""
  GIEOK_RETRIEVER_DB_PASSWORD: ""
  GIEOK_LEDGER_DB_PASSWORD: ""
  POSTGRES_PASSWORD: ""
  RABBITMQ_PASSWORD: ""
  DASHBOARD_PASSWORD: ""
  GEMINI_API_KEY: ""
  OPENAI_API_KEY: ""
  VERTEX_API_KEY: ""

x-models: &models
  GIEOK_MODEL: ${GIEOK_MODEL:?add it to .env as gemini, openai:ID or none}
  GEMINI_API_KEY: ${GEMINI_API_KEY:-}
  OPENAI_API_KEY: ${OPENAI_API_KEY:-}
  VERTEX_API_KEY: ${VERTEX_API_KEY:-}
  OPENAI_BASE_URL:  # passed on if it is set

services:
  proxy:
    <<: *confined
    image: caddy:2.11
    user: "10001"
    cap_add: [NET_BIND_SERVICE]  # unused, but the image's binary carries it and will not start without it
    tmpfs: ["/config:mode=1777", "/data:mode=1777"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro"]
    environment:
      PROXY_TRUSTED: ${PROXY_TRUSTED:-}
    ports:
      - ${PROXY_ADDRESS:-127.0.0.1}:${PROXY_PORT:-8000}:9000
      - 127.0.0.1:${DASHBOARD_PORT:-8300}:9300
    stop_grace_period: 45s

  chat-gateway:
    <<: *service
    command: [run, chat-gateway, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: [*models, *environment]
      DATABASE_URL: postgresql://gieok_gateway:${GIEOK_GATEWAY_DB_PASSWORD:?run deploy/make-secrets}@postgres/gieok
      GIEOK_ADMIN_KEY: ${GIEOK_ADMIN_KEY:?run deploy/make-secrets}
      GIEOK_WRITER_URL: http://proxy:9001
      GIEOK_RETRIEVER_URL: http://proxy:9002
      GIEOK_LEDGER_URL: http://proxy:9003
      FORWARDED_ALLOW_IPS: "*"  # callers come through the proxy, which overwrites X-Forwarded-For
    depends_on:  # so that it stops first, and drains with their help
      proxy: {condition: service_started}
      memory-writer: {condition: service_started}
      memory-retriever: {condition: service_started}
      billing-ledger: {condition: service_started}

  memory-writer:
    <<: *service
    command: [run, memory-writer, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: [*models, *environment]
      DATABASE_URL: postgresql://gieok_writer:${GIEOK_WRITER_DB_PASSWORD:?run deploy/make-secrets}@postgres/gieok
      GIEOK_LEDGER_URL: http://proxy:9003

  memory-retriever:
    <<: *service
    command: [run, memory-retriever, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: [*models, *environment]
      DATABASE_URL: postgresql://gieok_retriever:${GIEOK_RETRIEVER_DB_PASSWORD:?run deploy/make-secrets}@postgres/gieok

  billing-ledger:
    <<: *service
    command: [run, billing-ledger, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *environment
      DATABASE_URL: postgresql://gieok_ledger:${GIEOK_LEDGER_DB_PASSWORD:?run deploy/make-secrets}@postgres/gieok

  migrate:
    <<: *image
    build: {context: ., dockerfile: deploy/Dockerfile}
    command: [migrate]
    restart: "no"
    healthcheck: {disable: true}
    networks: [data]
    environment:
      DATABASE_URL: postgresql://gieok:${POSTGRES_PASSWORD:?run deploy/make-secrets}@postgres/gieok
      GIEOK_GATEWAY_DB_PASSWORD: ${GIEOK_GATEWAY_DB_PASSWORD:?run deploy/make-secrets}
      GIEOK_WRITER_DB_PASSWORD: ${GIEOK_WRITER_DB_PASSWORD:?run deploy/make-secrets}
      GIEOK_RETRIEVER_DB_PASSWORD: ${GIEOK_RETRIEVER_DB_PASSWORD:?run deploy/make-secrets}
      GIEOK_LEDGER_DB_PASSWORD: ${GIEOK_LEDGER_DB_PASSWORD:?run deploy/make-secrets}
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    <<: *kept-running
    image: pgvector/pgvector:pg18
    command:
      - postgres
      - --max_connections=400
      - --shared_buffers=256MB
      - --random_page_cost=1.1
      # The details of an error quote rows, and rows are chat text.
      - --log_error_verbosity=terse
      - --log_min_error_statement=panic
    environment:
      POSTGRES_USER: gieok
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-secrets}
      # Korean text search needs libc's C.UTF-8.
      POSTGRES_INITDB_ARGS: --locale=C.UTF-8 --encoding=UTF8 --auth-host=scram-sha-256
    volumes: ["postgres:/var/lib/postgresql"]  # since 18, the image's data is in 18/docker under this
    networks: [data]
    shm_size: 256m
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, because the server that runs during the first set-up answers on the socket alone.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=gieok]
      interval: 5s
      start_period: 2m

  rabbitmq:
    <<: *kept-running
    image: rabbitmq:4.2
    hostname: rabbitmq  # the queues are filed under it, so a new one would start empty
    environment:
      RABBITMQ_DEFAULT_USER: gieok
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?run deploy/make-secrets}
      ERL_CRASH_DUMP_SECONDS: "0"  # a dump would hold chat text
    volumes:
      - rabbitmq:/var/lib/rabbitmq
      - ./deploy/rabbitmq.conf:/etc/rabbitmq/conf.d/20-gieok.conf:ro
    networks: [data]
    stop_grace_period: 1m
    healthcheck:
      # Not rabbitmq-diagnostics: run as root during the first boot, it can write a cookie that the broker cannot read.
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/5672"]
      interval: 5s
      start_period: 2m

  # With COMPOSE_PROFILES=observe in .env.

  collector:
    <<: *confined
    profiles: [observe]
    image: otel/opentelemetry-collector:0.160.0
    volumes: ["./deploy/observe/collector.yaml:/etc/otelcol/config.yaml:ro"]
    networks: [default, observe]

  prometheus:
    <<: *confined
    profiles: [observe]
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --web.enable-otlp-receiver
      - --query.lookback-delta=1m  # or a stopped replica's last reading would stand for five
    volumes:
      - prometheus:/prometheus
      - ./deploy/observe/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
    networks: [observe]

  jaeger:
    <<: *confined
    profiles: [observe]
    image: jaegertracing/jaeger:2.19.0
    networks: [observe]

  dashboard:
    <<: *kept-running
    profiles: [observe]
    image: grafana/grafana:12.3.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${DASHBOARD_PASSWORD:?run deploy/make-secrets}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/gieok.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./deploy/observe/datasources.yaml:/etc/grafana/provisioning/datasources/gieok.yaml:ro
      - ./deploy/observe/dashboard.json:/etc/grafana/gieok.json:ro
    networks: [default, observe]

networks:
  data: {internal: true}
  observe: {internal: true}

volumes:
  postgres:
  rabbitmq:
  prometheus:
