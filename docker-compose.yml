# Settings go in a file named .env: see docs/hosting.md. Then: docker compose up --detach
x-service: &service
  restart: unless-stopped
  # Unlike the default driver, this one rotates its files.
  logging: {driver: local}

x-liars: &liars
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://liars:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/liars
    REDIS_URL: redis://redis:6379/0
    # Docker gives the proxy some private address, and nothing outside can reach a web process.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    LIARS_URL: &url ${LIARS_URL:-http://localhost}
    EMAIL_URL: ${EMAIL_URL:-}
    LIARS_BACKUP_PASSPHRASE: ${LIARS_BACKUP_PASSPHRASE:-}
    LIARS_CALL: ${LIARS_CALL:-}
    LIARS_DISCORD_CLIENT_ID: ${LIARS_DISCORD_CLIENT_ID:-}
    LIARS_DISCORD_SECRET: ${LIARS_DISCORD_SECRET:-}
    LIARS_GOOGLE_CLIENT_ID: ${LIARS_GOOGLE_CLIENT_ID:-}
    LIARS_GOOGLE_SECRET: ${LIARS_GOOGLE_SECRET:-}
    LIARS_OIDC_CLIENT_ID: ${LIARS_OIDC_CLIENT_ID:-}
    LIARS_OIDC_NAME: ${LIARS_OIDC_NAME:-}
    LIARS_OIDC_SECRET: ${LIARS_OIDC_SECRET:-}
    LIARS_OIDC_URL: ${LIARS_OIDC_URL:-}
    LIARS_LANGUAGE: ${LIARS_LANGUAGE:-}
    LIARS_LOG_FORMAT: ${LIARS_LOG_FORMAT:-json}
    LIARS_MAIL_FROM: ${LIARS_MAIL_FROM:-}
    LIARS_METRICS_TOKEN: ${LIARS_METRICS_TOKEN:-}
    LIARS_PROXY_CHECK: ${LIARS_PROXY_CHECK-http://proxy:2020}
    LIARS_PUSH_HOSTS: ${LIARS_PUSH_HOSTS:-}
    LIARS_SECRET_KEY: ${LIARS_SECRET_KEY:-}
    LIARS_SIGN_UP: ${LIARS_SIGN_UP:-}
    LIARS_GUESTS: ${LIARS_GUESTS:-}
    LIARS_WEBHOOK_HOSTS: ${LIARS_WEBHOOK_HOSTS:-}
  volumes:
    - data:/data
  depends_on: &first
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

# Each of these checks starts Django, so they are far apart.
x-doctor: &doctor
  interval: 30s
  timeout: 25s
  start_period: 60s

services:
  migrate:
    <<: *liars
    command: [liars, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *liars
    command: [liars, serve, --host, 0.0.0.0, --port, "8000", --no-worker]
    deploy:
      replicas: ${WEB_COUNT:-1}
    depends_on:
      <<: *first
      # Until the proxy has answered once, a web process takes it that there is none.
      proxy: {condition: service_healthy}
    # Each open socket is a file.
    ulimits: {nofile: 65536}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 5s
      timeout: 15s
      start_period: 60s

  worker:
    <<: *liars
    command: [liars, worker]
    deploy:
      replicas: ${WORKER_COUNT:-1}
    healthcheck:
      <<: *doctor
      test: [CMD, liars, doctor, worker]

  beat:
    <<: *liars
    command: [liars, beat]
    healthcheck:
      <<: *doctor
      test: [CMD, liars, doctor, beat]

  proxy:
    <<: *service
    image: caddy:2.11
    # Caddy would take a last slash as the only path to serve, and a port as where to listen.
    command:
      - sh
      - -c
      - |
        export LIARS_URL="$${LIARS_URL%/}"
        case "$$LIARS_URL" in *:*:*)
          echo "LIARS_URL must name no port, since the proxy answers on 80 and 443." >&2
          exit 1
        esac
        exec caddy run --config /etc/caddy/Caddyfile
    environment:
      LIARS_URL: *url
    # IPv4 only: Docker would relay IPv6 visitors, and they would all seem to have its address.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:2020"]
      interval: 5s

  postgres:
    <<: *service
    image: postgres:17
    command:
      - postgres
      # Each process of the site takes up to 20.
      - --max_connections=300
      # A failed statement, or the row that it names, may hold a hand.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    shm_size: 256mb
    environment:
      POSTGRES_USER: liars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, liars]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7
    # Redis holds nothing that matters, so it saves nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  postgres:
