"""Exact distributions, and dice that are rolled or typed."""
