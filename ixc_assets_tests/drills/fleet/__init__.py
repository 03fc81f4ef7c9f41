"""`make fleet`: the real daemon, left alone with many simulated ISPs and five misfortunes."""
