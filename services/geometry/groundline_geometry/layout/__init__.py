"""The test fit: buildings and parking that can really stand on a lot, within what its rules allow."""
