# gakju on a self-hosted LangGraph Platform. docs/deployment.md has the steps, and says what has been run.
name: gakju

services:
  api:
    build:
      context: ..
      dockerfile: deploy/Dockerfile  # written by `langgraph dockerfile`
    env_file: ../.env  # the model's key, and LangChain's licence key
    environment:
      GAKJU_API_TOKEN: ${GAKJU_API_TOKEN:?Set GAKJU_API_TOKEN in .env}
      # Two databases: the platform makes `checkpoints` and `store` tables of its own, with other columns.
      DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/gakju
      POSTGRES_URI: postgresql://postgres:${POSTGRES_PASSWORD}@postgres/postgres?sslmode=disable
      REDIS_URI: redis://redis:6379
      # Given a LangSmith key alone, the server would trace every run, and traces hold questions and document text.
      LANGSMITH_TRACING: ${LANGSMITH_TRACING:-false}
    deploy:
      replicas: 2
    ports:
      - 127.0.0.1:8123-8124:8000
    restart: unless-stopped
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: pgvector/pgvector:0.8.1-pg17
    command: [postgres, -c, max_connections=400]
    shm_size: 1gb  # for building vector indexes
    environment:
      POSTGRES_DB: gakju
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, which the server that sets up a new volume does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
