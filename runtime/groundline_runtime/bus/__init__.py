"""NATS: the streams, publishing, pulling, and calls to other services."""
