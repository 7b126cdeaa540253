"""Proves at build time that the laws hold and that the browser will agree."""
