"""The commands' options and help. Each imports its own module when it runs, so help is instant."""
