# An office on PostgreSQL, Redis and Celery. Copy .env.example to .env first: see docs/administrator/installing.md.
x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # Rotates its files.

x-office: &office
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [front, back]
  volumes: ["office:/data"]
  environment:
    RATING_OFFICE_HOME: /data
    # The password travels beside the address, in which @, / or # would have to be escaped.
    DATABASE_URL: postgres://office@postgres:5432/office
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a password and set POSTGRES_PASSWORD in .env}
    CELERY_BROKER_URL: redis://redis:6379/0
    RATING_OFFICE_URL: &address ${RATING_OFFICE_URL:-http://127.0.0.1:8000}
    # Passed on only if they are set.
    EMAIL_URL:
    RATING_OFFICE_FROM:
    RATING_OFFICE_LANGUAGE:
    RATING_OFFICE_PROXIES:
    RATING_OFFICE_S3_KEY_ID:
    RATING_OFFICE_S3_REGION:
    RATING_OFFICE_S3_SECRET:
    RATING_OFFICE_S3_URL:
    RATING_OFFICE_SECRET_KEY:
    RATING_OFFICE_TICK_SECONDS:

services:
  web:
    <<: *office
    command:
      - sh
      - -c
      - >-
        rating-office upgrade &&
        exec gunicorn --config python:federation.servers.gunicorn --bind 0.0.0.0:8000
        --workers 2 --threads 8 --timeout 1800 --graceful-timeout 110
    stop_grace_period: 2m
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      interval: 10s
      timeout: 10s
      start_period: 1h  # A large office is backed up and migrated first.

  worker:
    <<: *office
    # A long release takes one process, and mail still goes.
    command: [celery, -A, federation, worker, --concurrency=2]
    stop_grace_period: 2m
    depends_on: &migrated
      web: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD-SHELL, "celery -A federation inspect ping --timeout 10 --destination celery@`hostname`"]
      interval: 1m
      timeout: 30s

  beat:
    <<: *office
    command: [celery, -A, federation, beat]
    depends_on: *migrated
    healthcheck:
      # While it sends ticks, beat saves its schedule every three minutes.
      test: [CMD-SHELL, "find /data -maxdepth 1 -name 'beat-schedule*' -mmin -10 | grep -q ."]
      interval: 1m

  postgres:
    <<: *service
    image: postgres:17
    # Otherwise a failed statement is logged with its values.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 1gb
    networks: [back]
    environment:
      POSTGRES_USER: office
      POSTGRES_PASSWORD: *password
      # Under the C locale, non-Latin names would have no case and no trigrams.
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, office]
      interval: 5s
      start_period: 5m

  redis:
    <<: *service
    image: redis:7.2
    # Nothing is saved: the queue only starts work, and the database knows what is due.
    command: [redis-server, --bind, 0.0.0.0, --port, "6379", --save, ""]
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      RATING_OFFICE_URL: *address
    networks: [front]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data", "./Caddyfile:/etc/caddy/Caddyfile:ro"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]

networks:
  front:
  back:
    internal: true

volumes:
  office:
  postgres:
  certificates:
