"""The schedules of the clients, and the runs that they launch."""
