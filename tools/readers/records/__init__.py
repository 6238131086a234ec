"""Files of ready-made passages: JSON, JSON Lines and pickles."""
