# PostgreSQL and Redis for development, on loopback only. Choose the two passwords, then:
#
#   docker compose up --detach
#   export DATABASE_URL=postgres://office:$POSTGRES_PASSWORD@127.0.0.1:5432/office
#   export CELERY_BROKER_URL=redis://:$REDIS_PASSWORD@127.0.0.1:6379/0
services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: office
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password and set POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--username", "office"]
      interval: 5s

  redis:
    image: redis:7.2
    # Nothing is saved: the queue only carries work, and the database knows what is due.
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD:?Choose a password and set REDIS_PASSWORD}"]
    ports: ["127.0.0.1:6379:6379"]

volumes:
  postgres:
