"""What a table stores: records, the history that they make, snapshots and saved files."""
