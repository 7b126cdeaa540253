"""`companion serve`: the server, the watcher and their reload events."""
