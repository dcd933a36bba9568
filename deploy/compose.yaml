# Two servers and PostgreSQL, on loopback ports 8000 and 8001, for a proxy on this machine.
# Put POSTGRES_PASSWORD (letters and digits) and FACEDOWN_PUBLIC_URL in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build --detach
name: facedown

services:
  one: &server
    build: { context: .., dockerfile: deploy/Dockerfile }
    ports: ["127.0.0.1:8000:8000"]
    environment:
      FACEDOWN_DATABASE: postgresql://facedown:${POSTGRES_PASSWORD:?}@database/facedown
      FACEDOWN_PUBLIC_URL: ${FACEDOWN_PUBLIC_URL:?}
      # The proxy reaches a container from Docker's gateway. Only this machine can reach the ports.
      FACEDOWN_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    volumes: ["./packs:/data/packs:ro"]
    depends_on:
      database: { condition: service_healthy }
    restart: unless-stopped

  two:
    <<: *server
    ports: ["127.0.0.1:8001:8000"]

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: facedown
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=facedown"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
