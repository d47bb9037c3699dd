# Put POSTGRES_PASSWORD (letters and digits) in a file named .env, then: docker compose up
x-liars: &liars
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://liars:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/liars
    REDIS_URL: redis://redis:6379/0
    LIARS_URL: ${LIARS_URL:-http://localhost:8000}
    EMAIL_URL: ${EMAIL_URL:-}
    LIARS_MAIL_FROM: ${LIARS_MAIL_FROM:-}
    LIARS_CALL: ${LIARS_CALL:-}
    LIARS_PUSH_HOSTS: ${LIARS_PUSH_HOSTS:-}
    LIARS_WEBHOOK_HOSTS: ${LIARS_WEBHOOK_HOSTS:-}
  volumes:
    - data:/data
  # The web process migrates, so the others wait for it.
  depends_on:
    web: {condition: service_healthy}

services:
  web:
    <<: *liars
    command: liars serve --host 0.0.0.0 --no-worker
    ports:
      - "8000:8000"
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 5s
      start_period: 60s
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}

  worker:
    <<: *liars
    command: liars worker

  beat:
    <<: *liars
    command: liars beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: liars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, liars]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Redis holds nothing that matters, so it saves nothing.
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
