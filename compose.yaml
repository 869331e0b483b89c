# Put POSTGRES_PASSWORD (letters and digits) and PARCHA_URL in a file called .env, then: docker compose up -d
x-parcha: &parcha
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://parcha:${POSTGRES_PASSWORD:?set it in .env}@database/parcha
    PARCHA_URL: ${PARCHA_URL:-http://localhost:8000}
  volumes:
    - data:/data # the files and the secret key, which the site and the workers share
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *parcha
    command: parcha serve --host 0.0.0.0 --no-workers --no-browser
    ports:
      - "8000:8000"
  worker:
    <<: *parcha
    command: parcha worker
    healthcheck:
      disable: true
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: parcha
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U parcha
      interval: 5s

volumes:
  data:
  database:
