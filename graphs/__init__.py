"""The three graphs: wiring and routers only, and the ways to run them."""
