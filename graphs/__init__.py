"""The three graphs: wiring and routers only."""
