"""The HTTP front door: the custom app and the auth handler of a LangGraph server, and `gakju serve`."""
