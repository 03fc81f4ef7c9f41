"""A simulated week of an ISP, measured in load on its ERP and in rows left stale."""
