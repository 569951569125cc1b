"""Drawing: smooth shapes and type, made at the size at which they are shown."""
