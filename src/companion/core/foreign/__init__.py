"""Figures of other libraries. These run natively, and are imported only when one is met."""
