"""What the graph steps call. Nothing here imports LangGraph."""
