"""Bounds on every connection, kept between the event loop and uvicorn, which has few."""
