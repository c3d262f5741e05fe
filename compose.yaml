# Not yet run: see docs/operations.md. It reads ORI_DOMAIN, ORI_SECRET_KEY and POSTGRES_PASSWORD,
# and any other setting, from a file named .env beside it.
name: ori

x-ori: &ori
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    ORI_SECRET_KEY: ${ORI_SECRET_KEY:?}
    ORI_PUBLIC_URL: https://${ORI_DOMAIN:?}
    ORI_PROXIES: "*" # Only the proxy has a published port.
    DATABASE_URL: postgres://ori:${POSTGRES_PASSWORD:?}@postgres/ori
    REDIS_URL: redis://redis
  volumes: [data:/data, models:/cache]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  proxy:
    image: caddy:2
    command: caddy reverse-proxy --from ${ORI_DOMAIN:?} --to web:8000
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

  web:
    <<: *ori
    command: ori run web
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/readyz')"]
      start_period: 2m

  voice:
    <<: *ori
    # Web servers reach each worker at its container's own address.
    command: [sh, -c, "ORI_VOICE_HOST=$$HOSTNAME exec ori run voice"]
    stop_grace_period: 11m # A little longer than ORI_DRAIN_SECONDS.

  text:
    <<: *ori
    command: ori run text
    stop_grace_period: 1m

  schedule:
    <<: *ori
    command: ori run schedule

  postgres:
    image: pgvector/pgvector:pg17
    command: postgres -c max_connections=200
    restart: unless-stopped
    shm_size: 1gb
    environment:
      POSTGRES_USER: ori
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=ori]
      interval: 3s
      retries: 20

  redis:
    image: redis:8
    restart: unless-stopped

volumes:
  certificates:
  data:
  models:
  postgres:
