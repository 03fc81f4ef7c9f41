"""A stream's own tables: inspecting them, merging rows into them and changing their columns."""
