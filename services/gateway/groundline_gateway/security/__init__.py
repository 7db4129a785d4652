"""Who may call: API keys, rate limits, the sign-in link and the security headers."""
