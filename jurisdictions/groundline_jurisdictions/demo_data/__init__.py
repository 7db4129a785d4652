"""The invented sales and businesses that go with the `demo` bundle."""
