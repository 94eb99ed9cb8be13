# Put the three variables in a file named .env beside this one, then run `docker compose up --build`.
services:
  grantline:
    build: .
    environment:
      DATABASE_URL: postgresql://grantline:${POSTGRES_PASSWORD}@database/grantline
      GRANTLINE_ADMIN: ${GRANTLINE_ADMIN:?Set it to the e-mail of the first admin}
      GRANTLINE_SECRET: ${GRANTLINE_SECRET:?Set it to the output of openssl rand -hex 32}
      GRANTLINE_URL: ${GRANTLINE_URL:-http://127.0.0.1:3000}
      GRANTLINE_PROXIES: ${GRANTLINE_PROXIES:-0}
    # Grantline speaks plain HTTP, so other machines reach it through a proxy with TLS.
    ports: ['127.0.0.1:3000:3000']
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped
    stop_grace_period: 40s

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: grantline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to the output of openssl rand -hex 32}
    volumes: ['database:/var/lib/postgresql/data']
    # Over TCP, since the server that sets up a new volume listens on its socket alone.
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, grantline]
      interval: 5s
      retries: 24
    restart: unless-stopped

volumes:
  database:
