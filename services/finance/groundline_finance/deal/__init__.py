"""The one rule that studies and screens share: what a lot would cost, which scheme pays most, and the verdict."""
