"""The measurements behind the documented figures."""
