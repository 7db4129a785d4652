"""Property sales, as assessors and brokers export them."""
