"""The PostgreSQL that gakju installs and runs for itself when it is given no other."""
